"""The months and their short spellings."""

MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
MONTHS = {
    spelling: number for number, name in enumerate(MONTH_NAMES, 1) for spelling in (name, name[:3], f"{name[:3]}.")
} | {"sept": 9, "sept.": 9}
IN_FULL = {spelling: MONTH_NAMES[number - 1] for spelling, number in MONTHS.items()}
