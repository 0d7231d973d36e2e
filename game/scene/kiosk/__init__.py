"""The exhibit's screen: the lab's arena and tables, among controls made for fingers."""
