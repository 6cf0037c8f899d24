"""The lengths of time, counted in Phases, and dates in words."""

PHASES = ("Morning", "Evening", "Night")
SEASONS = ("Spring", "Summer", "Harvest", "Winter")
DAY = len(PHASES)
WEEK = 7 * DAY
SEASON = 12 * WEEK
YEAR = len(SEASONS) * SEASON
YEARS_AN_AGE = 10
LENGTHS = {"phase": 1, "day": DAY, "week": WEEK, "season": SEASON}
FORECAST = SEASONS.index("Harvest") * SEASON + 6 * WEEK


def season_of(now: int) -> str:
    return SEASONS[now % YEAR // SEASON]


def next_season(now: int) -> int:
    return (now // SEASON + 1) * SEASON


def season_name(now: int) -> str:
    return f"{season_of(now)} of year {now // YEAR + 1}"


def day_name(now: int) -> str:
    return f"Week {now % SEASON // WEEK + 1}, day {now % WEEK // DAY + 1}, {PHASES[now % DAY]}"


def date(now: int) -> str:
    return f"{season_name(now)}: {day_name(now)}"


def span(phases: int) -> str:
    """A wait, to the nearest whole unit above it."""
    unit, length = ("Week", WEEK) if phases >= WEEK else ("day", DAY) if phases >= DAY else ("Phase", 1)
    count = -(-phases // length)
    return f"{count} {unit}{'s' * (count != 1)}"
