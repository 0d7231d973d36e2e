"""How numbers and CSV files are written where the computer is. The facts are CLDR's."""

import re
from typing import NamedTuple

_LANGUAGES_WITH_COMMAS = (
    "af az be bg br bs ca cs da de el eo es et eu fi fo fr fy gl hr hu hy id is it ka kk kl ky lb "
    "lo lt lv mk nb nl nn no pl pt ro ru rw sk sl sq sr sv tg tk tr tt uk uz vi"
)
# Where a language has the other mark.
_EXCEPTIONS = {
    "ar": "DZ LB LY MA MR TN",
    "de": "CH LI",
    "en": "AT BE CZ DE DK EE ES FI FR HU ID IT LT LV NL NO PL PT RO SE SI SK ZA",
    "es": "419 BR BZ CU DO GT HN MX NI PA PE PR SV US",
    "it": "CH",
    "ms": "BN ID",
}
_WITH_POINTS_AND_SEMICOLONS = ("CH", "LI")


class CsvForm(NamedTuple):
    separator: str = ","
    has_decimal_commas: bool = False


DECIMAL_POINTS, DECIMAL_COMMAS = CsvForm(), CsvForm(";", True)


class Region(NamedTuple):
    language: str = ""
    territory: str = ""

    @property
    def has_decimal_commas(self) -> bool:
        """
        >>> [region_of(name).has_decimal_commas for name in ("es_ES", "es-MX", "it_IT.UTF-8")]
        [True, False, True]
        """
        is_exception = self.territory in _EXCEPTIONS.get(self.language, "").split()
        return (self.language in _LANGUAGES_WITH_COMMAS.split()) != is_exception

    def csv_form(self, has_decimal_commas: bool | None) -> CsvForm:
        """None leaves the decimal mark to the region."""
        if self.has_decimal_commas if has_decimal_commas is None else has_decimal_commas:
            return DECIMAL_COMMAS
        return CsvForm(";") if self.territory in _WITH_POINTS_AND_SEMICOLONS else DECIMAL_POINTS


def region_of(locale_name: str) -> Region:
    """A name such as C or POSIX gives none."""
    parts = re.match(
        r"([a-z]{2,3})(?:[-_][A-Z][a-z]{3})?(?:[-_]([A-Za-z0-9]{2,3}))?\b", locale_name
    )
    return Region(parts[1], (parts[2] or "").upper()) if parts else Region()
