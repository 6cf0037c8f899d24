"""An import-linter contract that reads each module's own `requires`, so a new module needs no entry."""

from collections.abc import Iterator

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

from moothall.engine import offer


def undeclared_imports(graph: ImportGraph, game: str) -> Iterator[tuple[str, str]]:
    """Each module or scenario that could not load if some module that it does not require were deleted."""
    offered = offer(game)
    homes = offered.modules.homes
    ours = {name: home for name, home in homes.items() if home in graph.modules}

    def required(names: tuple[str, ...]) -> set[str]:
        installed = [offered.modules[name] for name in names if name in homes]
        return {*names}.union(*(required(module.requires) for module in installed))

    allowed = {home: required((name,)) for name, home in ours.items()}
    for scenario, home in offered.scenarios.homes.items():
        # Scenarios that share a package are loaded together, so each must require what any of them imports.
        own = required(offered.scenarios[scenario].requires)
        allowed[home] = allowed.get(home, own) & own
    for home, names in allowed.items():
        inside = {home, *graph.find_descendants(home)} if home in graph.modules else set()
        reached = {found for part in inside for found in graph.find_upstream_modules(part)}
        for name, other in ours.items():
            if name not in names and any(f"{found}.".startswith(f"{other}.") for found in reached):
                yield home, name


class ImportsWhatItRequires(Contract):
    game = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        faults = list(undeclared_imports(graph, str(self.game)))
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for home, name in check.metadata["faults"]:
            output.print_error(f"{home} imports the module {name}, which it does not require.")
