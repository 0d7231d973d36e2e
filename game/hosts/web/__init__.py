"""The lab in a web page. Pyodide runs this package, and `page/` holds its JavaScript."""
