"""Rival methods as packages write them. Each is a generalization of one call, so they overlap."""

from dataclasses import dataclass
from random import Random

from cases import Rivals


@dataclass(frozen=True)
class Type:
    """A type of relations.jl, or a number that is a parameter."""

    name: str
    parameters: tuple["Type", ...] = ()

    def __str__(self) -> str:
        return applied(self.name, [*map(str, self.parameters)])


def applied(name: str, parameters: list[str]) -> str:
    return f"{name}{{{','.join(parameters)}}}" if parameters or name == "Tuple" else name


PLAIN = {"Int": "Signed Integer Real Number Union{Int,Float64}", "Bool": "Integer Real Number",
         "Float64": "AbstractFloat Real Number Union{Int,Float64}", "String": "AbstractString",
         "Nothing": "Union{Nothing,Missing}", "Keys": "Kind", "Items": "Kind"}
STRANGERS = "Nothing Missing String Int Real Dense Arr Diag Table Tuple Type Function".split()


def supertypes(t: Type) -> list[Type]:
    """`t`, its aliases, and what it was declared under."""
    p = t.parameters
    if t.name in PLAIN:
        return [t, *map(Type, PLAIN[t.name].split())]
    if t.name in ("Dense", "Sub", "Diag"):
        rank = Type("2") if t.name == "Diag" else p[1]
        aliases = [Type(name, p[:1]) for name in ("Arr1" if rank.name == "1" else "Arr2", "Arr12")]
        return [t, t, Type("Arr", (p[0], rank)), Type("Strided", (p[0], rank)), *aliases]
    above = {"Dual": [Type("Real"), Type("Number")], "Table": [Type("Keyed", p)]}
    return [t, t, *above.get(t.name, [])]


def concrete(random: Random, depth: int) -> Type:
    """The type of some value. It has few leaves, so that parameters often coincide."""
    def pick(names: str) -> Type:
        return Type(random.choice(names.split()))

    def element() -> Type:
        return concrete(random, depth - 1) if random.random() < 0.2 else pick("Int Int Float64")

    form = random.choice("Dense Dense Sub Diag Dual Table View Tuple Tuple Val Type Type".split())
    if depth <= 0 or random.random() < 0.25:
        return pick("Int Int Int Float64 Bool String Nothing")
    if form == "Tuple":
        return Type(form, tuple(element() for _ in range(random.choice([0, 1, 2, 2, 3]))))
    if form == "Type":
        inner = concrete(random, depth - 1)
        return inner if depth < 2 or inner.name == "Type" else Type(form, (inner,))
    item, rank = element(), pick("1 2")
    return Type(form, {
        "Dense": (item, rank), "Sub": (item, rank, Type("Dense", (item, pick("1 2")))),
        "Diag": (item,), "Dual": (pick("Int Float64"), rank), "Table": (item, element()),
        "View": (Type("Table", (item, item)), *(pick("Keys Keys Items") for _ in range(3))),
        "Val": (rank,)}[form])


class Generalizer:
    """Writes types that include given ones, and collects the variables of one method."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.names: dict[Type, str] = {}
        self.clauses: list[str] = []

    def variable(self, value: Type) -> str:
        if value not in self.names or self.random.random() < 0.15:
            is_bounded = not value.name.isdigit() and self.random.random() < 0.4
            bound = f"<:{self.above(value)}" if is_bounded else ""
            self.names[value] = f"{'N' if value.name.isdigit() else 'T'}{len(self.clauses)}"
            self.clauses.append(self.names[value] + bound)
        return self.names[value]

    def parameter(self, value: Type) -> str:
        chance = self.random.random()
        if chance < 0.45:
            return self.variable(value)
        if chance < 0.7:
            return str(value)
        return "<:Any" if chance < 0.82 or value.name.isdigit() else f"<:{self.above(value)}"

    def tail(self, items: tuple[Type, ...]) -> str:
        """The parameters of a Vararg that takes `items`, or at least the first."""
        element = self.argument(items[0] if items else Type("Int"))
        count = Type(str(len(items)))
        return self.random.choice([element, f"{element},{self.variable(count)}"]) \
            if self.random.random() < 0.7 else element

    def elements(self, items: tuple[Type, ...], variadic: float) -> list[str]:
        if self.random.random() >= variadic:
            return [self.argument(item) for item in items]
        fixed = self.random.randint(0, len(items))
        return [*map(self.argument, items[:fixed]), f"Vararg{{{self.tail(items[fixed:])}}}"]

    def above(self, t: Type) -> str:
        if t.name == "Tuple":
            is_bare = self.random.random() < 0.15
            return "Tuple" if is_bare else applied("Tuple", self.elements(t.parameters, 0.55))
        if t.name == "Type":
            inner = t.parameters[0]
            if self.random.random() < 0.2:
                return self.random.choice(["Type", "DataType", "Union{Type,Function}"])
            if inner.parameters and inner.name != "Tuple" and self.random.random() < 0.3:
                return f"Type{{{applied(inner.name, [*map(self.variable, inner.parameters)])}}}"
            return f"Type{{{self.parameter(inner)}}}"
        family = self.random.choice(supertypes(t))
        given = len(family.parameters)
        given = self.random.choice([given, self.random.randint(0, given)])
        return applied(family.name, [*map(self.parameter, family.parameters[:given])])

    def argument(self, t: Type) -> str:
        chance = self.random.random()
        if chance < 0.12:
            return "Any"
        if chance < (0.35 if t.name in PLAIN else 0.2) and t.name != "Type":
            return self.variable(t)
        if chance > 0.85:
            other = self.random.choice(STRANGERS) if chance > 0.92 else self.above(
                concrete(self.random, 1))
            return f"Union{{{self.argument(t)},{other}}}"
        return self.above(t)


def similar(random: Random, call: tuple[Type, ...]) -> tuple[Type, ...]:
    """The call with one argument changed, dropped or repeated."""
    i = random.randrange(len(call))
    middle = random.choice([(concrete(random, 2),), (concrete(random, 0),), (), call[i:i + 1] * 2])
    return call[:i] + middle + call[i + 1:]


def package_case(seed: int) -> Rivals:
    random = Random(f"package {seed}")
    call = tuple(concrete(random, 2) for _ in range(random.choice([1, 1, 2, 2, 2, 3])))
    call += call[-1:] * (random.random() < 0.2)
    made = Type("Made", (Type("Int"), Type("2"))) if random.random() < 0.15 else None
    methods = []
    for _ in range(random.randint(2, 4)):
        writer = Generalizer(random)
        callee = "typeof(f)"
        if made:
            exact = applied("Made", [*map(writer.variable, made.parameters)])
            callee = random.choice([f"Type{{{exact}}}", f"Type{{{made}}}", "Type{<:Made}",
                                    f"Type{{<:Making{{{writer.parameter(Type('Int'))}}}}}"])
        methods.append(([callee, *writer.elements(call, 0.2)], writer.clauses))
    calls = [call, *(similar(random, call) for _ in range(3))]
    arguments = [f"({''.join(f'value({t}),' for t in types)})" for types in calls]
    return Rivals(methods, str(made or "f"), f"Any[{', '.join(arguments)}]")
