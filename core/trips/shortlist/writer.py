"""A shortlist as the rows of the table that the user edits."""

from core.domain.time import length_text
from core.domain.trip import money_text
from core.domain.trip_options import COLUMNS, Lodging, Restaurant, Ride, Shortlist, Sight, TripOption


def write_rows(shortlist: Shortlist) -> list[list[str]]:
    """What `read_rows` reads."""
    options: list[TripOption] = [*shortlist.rides, *shortlist.lodgings, *shortlist.restaurants, *shortlist.sights]
    cells = [_cells(o) | {"Price": money_text(o.price, shortlist.currency).replace(",", "")} for o in options]
    return [["" if row.get(column) is None else str(row[column]) for column in COLUMNS] for row in cells]


def _cells(option: TripOption) -> dict[str, object]:
    cells: dict[str, object] = {"Name": option.name, "Kind": type(option).__name__.lower()}
    if isinstance(option, Ride | Sight):
        cells["Duration"] = option.minutes and length_text(option.minutes)
    if isinstance(option, Ride):
        departs, arrives = (None if clock is None else f"{clock:%H:%M}" for clock in (option.departs, option.arrives))
        cells |= {"From": option.origin, "To": option.destination, "Date": option.date}
        return cells | {"Kind": option.mode.replace("other", "ride"), "Departs": departs, "Arrives": arrives}
    cells |= {"City": option.city, "Rating": None if option.rating is None else f"{option.rating:g}"}
    if isinstance(option, Lodging):
        cells |= {"Room": option.room, "Sleeps": option.sleeps, "Min nights": option.min_nights}
        cells["House rules"] = ", ".join(f"no {rule}" for rule in option.forbids)
    elif isinstance(option, Restaurant):
        cells["Cuisine"] = ", ".join(option.cuisines)
    elif option.position:
        cells["Latitude"], cells["Longitude"] = (f"{degrees:.5f}" for degrees in option.position)
    return cells
