"""Prints figures as Markdown tables."""


def print_header(*columns):
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells):
    """At once, since the next row may be minutes away."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def percent(share, places=1):
    return f"{100 * share:.{places}f}"


def recall_precision_f(right, wanted, found, places=1):
    return [percent(share, places) for share in (right / wanted, right / found, 2 * right / (wanted + found))]
