"""The grammar of programs about memory: what is stored, what is read back, and what stays alive.

Nearly every variable keeps one type, so that LLVM sees plain loads and stores. These invariants
make each `@inbounds` and each `unsafe_wrap` valid:

- An ARRAY, TEXT or SEQUENCE has at least 8 items, and nothing changes its length. Only a STACK is
  resized, and nothing shares its memory.
- Only `for` and `let` bind a STEP or a SHIFT, and a SLOT is always from 1 to 8.
- An ARRAY variable is assigned only a copy of itself, so a wrapped array stays in its
  `GC.@preserve`.
- No phrase that may be out of bounds stands under `@inbounds`.
"""

from grammar import Grammar

# More than there are registers.
CROWD = 18
WORDS = [f"<word{k}>" for k in range(1, CROWD + 1)]
REALS = [f"<real{k}>" for k in range(1, 7)]

VARIABLES = {
    "WORD": [f"w{k}" for k in range(CROWD)], "REAL": [f"x{k}" for k in range(len(REALS))],
    "ARRAY": "ab", "SEQUENCE": "q", "TEXT": "s", "MATRIX": "m", "STACK": "v", "HOLDER": "h",
    "CELL": "r", "LINK": "lp", "LIST": "c", "TREE": "y", "STEP": "t", "SHIFT": "d",
    "SLOT": "i", "SUM": "n",
}

LEAVES = {
    "WORD": ["1", "5", "-7", "1000", "hidden(2)", "hidden(77)"],
    "REAL": ["0.5", "-3.0", "hidden(3) / 4"],
    "STEP": ["1", "hidden(2)"],
    "SHIFT": ["<DISTANCE>", "hidden(<DISTANCE>)", "hidden(<DISTANCE>)"],
    "DISTANCE": ["0", "1", "3", "-2", "60", "-90", "1200", "5_000_000", "-40_000", "1 << 40"],
    "SIZE": ["8", "12", "40", "hidden(8)", "hidden(13)", "hidden(40)", "hidden(70)"],
    "SLOT": ["1", "1", "2", "8", "hidden(1)"],
    "BITS": ["Int", "Int", "Float64", "Float64", "Int32", "Float32", "UInt8", "Int16"],
    "ELEMENT": ["<BITS>"] * 10 + ["Tuple{Int,Int8}", "Union{Nothing,Int}", "Link", "String", "Any"],
    "ARRAY": ["<NEW>"],
    "NEW": ["<VECTOR>"] * 6 + ["<MATRIX>", "view(<VECTOR>, :)", "Ring(<VECTOR>)"],
    "VECTOR": [
        "made(<ELEMENT>, <SIZE>)", "made(<ELEMENT>, <SIZE>)", "fill(item(<ELEMENT>, 3), <SIZE>)",
        "zeros(<BITS>, <SIZE>)", "[item(<BITS>, k) for k in 1:<SIZE>]",
        "<BITS>[1, 2, 3, 4, 5, 6, 7, 8]", "<FILLED>", "<FILLED>", "<FILLED>",
    ],
    "FILLED": ["(let u = <BLANK>; for k in eachindex(u); <SURE>u[k] = item(u, k) end; u end)"],
    "BLANK": ["Vector{<ELEMENT>}(undef, <SIZE>)", "similar(<BITS>[], <SIZE>)"],
    "MATRIX": ["reshape(made(<ELEMENT>, 24), 8, 3)", "fill(item(<BITS>, 2), <SIZE>, 3)",
               "zeros(<BITS>, 8, hidden(4))"],
    "TEXT": ["made(Char, <SIZE>)", '"ab"^<SIZE>', "SubString(made(Char, hidden(30)), 3)"],
    "SEQUENCE": ["<NEW>", "codeunits(<TEXT>)", "made(Tuple, Val(<LENGTH>), hidden(3))",
                 "Row(1, made(Tuple, Val(<LENGTH>), 2)).cells"],
    "LENGTH": ["8", "40", "70"],
    "STACK": ["made(<ELEMENT>, 2)", "<BITS>[1]"],
    "HOLDER": ["Holder(1, Int8(2), 3, <VECTOR>)"],
    "CELL": ["Ref(1)", "Ref(hidden(4))", "Ref{Any}(2)", "fill(3)", "SHARED"],
    "LINK": ["Link(1)", "chain(<SIZE>)", "Link(2, Link(3), nothing)"],
    "LIST": ["Cons(1, nothing)"],
    "TREE": ["grown(nothing, 9)"],
    "SURE": ["", "@inbounds ", "@inbounds "],
    "OP": ["+", "-", "⊻"],
    "INLINING": ["@inline", "@inline", "Base.@propagate_inbounds", "Base.@propagate_inbounds",
                 "@noinline"],
    "CHECK": ["checkbounds(a, i)", "SHARED[] += 1", "global tally += i", "isodd(i) && return -1"],
    "STATEMENT": ["<STORE>", "<STORE>", "<LOAD>"],
}

# The places that are always in bounds, each with a value that it can hold.
ELEMENTS = [("<array>[<slot>]", "item(<array>, <VALUE>)")] * 3 + [
    ("<array>[end]", "item(<array>, <VALUE>)"), ("<array>[<step> & 7 + 1]", "item(<array>, 5)"),
]
PLACES = ELEMENTS + [
    ("<matrix>[<slot>, 2]", "item(<matrix>, <VALUE>)"),
    ("<holder>.data[<slot>]", "item(<holder>.data, <VALUE>)"),
    ("<stack>[end]", "item(<stack>, <VALUE>)"), ("<holder>.count", "<VALUE>"),
    ("<holder>.small", "<VALUE> % Int8"), ("<holder>.boxed", "item(Any, <VALUE>)"),
    ("<cell>[]", "<VALUE>"), ("<link>.value", "<VALUE>"), ("follow(<link>).value", "<VALUE>"),
    ("<word>", "<VALUE> + 1"), ("<real>", "<real> / 2 + <VALUE> % 9"),
]
# A handler must see the last store before the throw. In these {store} and {load} use one place.
HANDLERS = [
    "try {store}; <THROW> catch; {load} end",
    "{store}; try {store}; <THROW>; {store} catch; {load} end",
    "try {store}; <THROW>; {store}; <THROW> catch; end; {load}",
    "try try {store}; <THROW>; {store} finally {load} end catch; end",
    "try for <step> in 1:3; {store}; boom(<step> + 3) end catch; {load} end",
]


def handlers(places: list[tuple[str, str]]) -> list[str]:
    return [handler.format(store=f"<SURE>{place} = {value}",
                           load=f"<sum> = mix(<sum>, word(<SURE>{place}))")
            for place, value in places for handler in HANDLERS]


RULES = {
    "RESULT": ["<sum>"],
    "TERM": ["<READ> <OP> <READ>", "mix(<READ>, <VALUE>)", "<TEST> ? <READ> : <VALUE>"],
    "TEST": ["flip()", "isodd(<sum>)", "(<step> & 3 == 1)", "(<word> > <VALUE>)"],
    "VALUE": ["<word>", "<step>", "(<word> + <step>)", "2", "99", "hidden(6)"],

    "READ": [f"word(<SURE>{place})" for place, _ in PLACES] + [
        "(<SURE>peek_at(<array>, <slot>))", "(<SURE>relay(<array>, <step> & 7 + 1))", "tally",
        "word(untyped)", "<list>.head",
    ],
    "STORE": [f"<SURE>{place} = {value}" for place, value in PLACES] + [
        "<SURE><array>[<slot>] = item(<array>, word(<array2>[<slot>]) + 1)",
        "<holder>.count += <VALUE>", "global tally += <VALUE>", "global untyped = <VALUE>",
    ],
    "LOAD": ["<sum> = mix(<sum>, <READ>)", "<sum> = mix(<sum>, <READ>)",
             "<sum> += <word> <OP>= <READ>"],

    # Loops over an offset. A SPAN starts near the SHIFT, so that an INDEX is often in bounds.
    "SPAN": [
        "<shift> + 1:<shift> + <SIZE>", "hidden(<shift> - 3):hidden(<shift> + 30)",
        "hidden(<shift> + 1):<shift> + <SIZE>", "hidden(<shift> + 20):-1:hidden(<shift>)",
        "hidden(<shift>):2:<shift> + 30", "max(1, <shift> - 80):<shift> + 12",
    ],
    "INDEX": ["<step> - <shift>"] * 3 + [
        "<step> - <shift> + <slot>", "2 * (<step> - <shift>)", "<shift> + 12 - <step>",
        "<step> - <DISTANCE>",
    ],
    "FETCH": [
        "<sum> += word(get(<array>, <INDEX>, 0))",
        "let k = <INDEX>; 1 <= k <= length(<array>) && (<sum> += word(<SURE><array>[k])) end",
        "let k = <INDEX>; checkbounds(Bool, <array>, k) && (<sum> += word(<SURE><array>[k])) end",
    ],
    "VISIT": [
        "<FETCH>", "<FETCH>",
        "<sum> += word(get(<sequence>, <INDEX>, 0))",
        "<sum> += word(get(<holder>.data, <INDEX>, 0))",
        "<sum> += word(get(<matrix>, (<INDEX>, 2), 0))",
        "let k = <INDEX>; 1 <= k <= length(<sequence>) && (<sum> += word(<SURE><sequence>[k])) end",
        "let k = <INDEX>; 1 <= k <= ncodeunits(<text>) && (<sum> += <SURE>codeunit(<text>, k)) end",
        "let k = <INDEX>; checkbounds(Bool, <text>, k) && (<sum> += word(<text>[k])) end",
        "let k = <INDEX>; 1 <= k <= 8 && (<sum> += <SURE>relay(<array>, k)) end",
        "let k = <INDEX>; 1 < k <= length(<array>) && "
        "(<SURE><array>[k] = item(<array>, word(<array>[k - 1]) + 1)) end",
        "let k = <INDEX>; 1 <= k <= 8 && (<SURE><array>[k] = item(<array>, <VALUE>); "
        "<sum> += word(<SURE><array2>[k])) end",
        "let k = <INDEX>; 1 <= k <= 8 && (<SURE><matrix>[k, 3] = <matrix>[k, 1]) end",
    ],
    # What may start a collection.
    "PULSE": ["keep(Link(<step>))", "keep([<step>, 2])", "keep(string(<step>))", "litter(9)",
              "collect_now()", "<step> & 3 == 0 && collect_now()",
              "keep(Link(<step>)); collect_now()", "<RELINK>"],
    "PASS": ["<PULSE>; <VISIT>", "<PULSE>; <VISIT>", "<VISIT>; <PULSE>; <VISIT>", "<VISIT>",
             "<PULSE>; <VISIT>; <STORE>"],
    # A long loop allocates enough for a collection to start in it, before it reaches the items.
    "LONG": ["hidden(<shift> - 1000):<shift> + 30", "hidden(<shift> - 1000):<shift> + <SIZE>",
             "max(1, <shift> - 1000):<shift> + 30", "hidden(<shift> + 1000):-1:<shift>"],
    "DRIP": ["keep(Link(<step>))", "keep(Ref(<step>))", "<link>.other = Link(<step>)"],
    "MARCH": ["for <step> in <LONG>; <DRIP>; <FETCH> end",
              "for <step> in <LONG>; <FETCH>; <DRIP> end",
              "for <step> in <LONG>; <DRIP>; <VISIT> end"],
    "SWEEP": [
        "for <step> in <SPAN>; <PASS> end", "for <step> in <SPAN>; <PASS> end", "<MARCH>",
        "let <shift> = <DISTANCE>; for <step> in <SPAN>; <PASS> end end",
        "for <step> in hidden(<shift> + 1):<shift> + length(<array>); <PULSE>; "
        "<sum> += word(<SURE><array>[<step> - <shift>]) end",
        "for e in <sequence>; <PULSE>; <sum> += word(e) end",
        "for e in <text>; <PULSE>; <sum> += word(e) end",
        "for j in axes(<matrix>, 2), <step> in 1:8; <PULSE>; "
        "<sum> += word(<SURE><matrix>[<step>, j]) end",
        "for <step> in 1:8; <STORE>; <LOAD> end",
    ],

    # Exceptions.
    "THROW": ["boom(<VALUE>)", "boom(hidden(1))", "boom(hidden(1))", "<TEST> && throw(<VALUE>)",
              "<array>[hidden(1000)]", "<array>[<word> % 16]", "peek_at(<array>, 1) ÷ hidden(0)",
              "<sum> += div(7, <step> & 1)", "Int8(hidden(300))", "boom(<CALL>)",
              "for <step> in 1:3; <STORE>; boom(<step> + 3) end"],
    "ATTEMPT": ["<STORE>; <THROW>", "<STORE>; <THROW>; <STORE>", "<BLOCK>; <THROW>; <STORE>",
                "<STORE>; <STORE>; <THROW>; <STORE>; <THROW>"],
    "RECOVER": ["<LOAD>", "<LOAD>; <LOAD>", "<LOAD>; <STATEMENT>"],
    "TRY": [
        "try <ATTEMPT> catch; <RECOVER> end", "<STORE>; try <ATTEMPT> catch; <RECOVER> end",
        "try <ATTEMPT> catch; end; <RECOVER>", "try <ATTEMPT> catch; <STORE> finally <RECOVER> end",
        "try try <ATTEMPT> finally <RECOVER> end catch; <RECOVER> end",
        "try try <ATTEMPT> catch; <STORE>; rethrow() end catch; <RECOVER> end",
        "for <step> in 1:3; try <ATTEMPT>; <TEST> && continue; <STORE> catch; <RECOVER> end end",
        "try <SHUFFLE>; <THROW>; <STORE> catch; <RECOVER> end; <GATHER>",
    ],
    "HANDLER": handlers(PLACES),
    "RETRY": handlers(ELEMENTS),
    "SHUFFLE": [f"{', '.join(WORDS)} = {', '.join(f'{w} + <sum>' for w in WORDS[1:])}, <VALUE>",
                "; ".join(f"{x} += {y}" for x, y in zip(REALS, ["<step>", *REALS]))],
    "GATHER": [f"<sum> += {' + 3'.join(WORDS)}", f"<sum> += word({' - '.join(REALS)})"],

    # Two arrays over one memory.
    "ALIAS": ["<array>", "vec(<array>)", "view(<array>, 1:8)", "view(<array>, 8:-1:1)",
              "reshape(<array>, 1, :)", "view(<array>, [2, 1, 1, 4, 5, 6, 7, 8])"],
    "WRAP": ["wrapped(eltype(memory), pointer(memory), 8)", "wrapped(<BITS>, pointer(memory), 8)",
             "wrapped(<BITS>, pointer(memory), 8)", "wrapped(<BITS>, pointer(memory), 4, 2)",
             "wrapped(<BITS>, pointer(memory) + 8 * hidden(<slot> - 1), 8)"],
    "SHARE": [
        "<SURE><array>[<slot>] = item(<array>, <VALUE>); "
        "<SURE><array2>[<slot>] = item(<array2>, 7); "
        "<sum> = mix(<sum>, word(<SURE><array>[<slot>]))",
        "for <step> in 1:8; <SURE><array>[<step>] = item(<array>, word(<array2>[<slot>]) + 1) end;"
        " <LOAD>",
        "<LOAD>; <STORE>; <STORE>; <LOAD>; <LOAD>", "<BLOCK>; <LOAD>", "<sum> += <CALL>",
    ],

    # Linked structures.
    "RELINK": [
        "<link> = Link(<VALUE>, <link>, nothing)", "insert_after!(<link>, <VALUE>)",
        "unlink!(<link>)", "<link> = follow(<link>)", "<link>.next = <link2>", "<link> = <link2>",
        "<link>.other = Link(<VALUE>)", "<link> = <link>.next = Link(<VALUE>)",
        "<link>.next, <link2>.next = <link2>.next, <link>.next", "<link> = reversed(<link>)",
        "<list> = Cons(<VALUE>, <list>)", "<list> = something(<list>.tail, <list>)",
        "<tree> = grown(<tree>, <VALUE> % 32)", "<tree> = pruned(<tree>)",
    ],
    "WALK": [
        "for <step> in 1:12; <RELINK>; <PULSE>; <RELINK>; <LOAD> end",
        "for <step> in 1:12; <sum> += <link>.value; <link> = follow(<link>); <PULSE> end",
        "let e = <list>, k = 0; while e !== nothing && (k += 1) < 20; <PULSE>; <sum> += e.head; "
        "e = e.tail end end",
        "<RELINK>; <RELINK>; <PULSE>; <sum> += digest(<link>) + digest(<tree>)",
    ],

    "STATEMENT": [
        "<SWEEP>", "<TRY>", "<TRY>", "<HANDLER>", "<HANDLER>", "<WALK>", "<WALK>",
        # Nothing else uses these arrays, and the compiler may see them being made.
        "let <array> = <NEW>; <SWEEP> end", "let <array> = <VECTOR>; <MARCH> end",
        "let <array> = <NEW>; <MARCH> end", "let <array> = <NEW>; <TRY> end",
        "let <array> = <NEW>; <RETRY> end", "let <array> = <FILLED>; <RETRY> end",
        "let <array> = <NEW>; <BLOCK> end", "let <array2> = <ALIAS>; <SHARE> end",
        "let memory = made(<BITS>, 128); GC.@preserve memory let <array> = memory, "
        "<array2> = <WRAP>; <SHARE> end end",
        "let memory = zeros(<BITS>, 128); GC.@preserve memory let <array> = <WRAP>, "
        "<array2> = <WRAP>; <SHARE> end end",
        "<CHANGE>; <LOAD>", "if <TEST>; <BLOCK> else; <STATEMENT> end", "<sum> += <word> = <TERM>",
        "for <step> in 1:2; <BLOCK> end", "<sum> += <CALL>",
    ],
    "CHANGE": ["push!(<stack>, item(<stack>, <VALUE>))", "pushfirst!(<stack>, <stack>[end])",
               "length(<stack>) > 1 && popfirst!(<stack>)", "<holder>.data = copy(<holder>.data)",
               "fill!(<array>, item(<array>, <VALUE>))", "copyto!(<array>, 2, <array>, 1, 6)",
               "<array> = copy(<array>)", "<SHUFFLE>; <PULSE>; <GATHER>"],
    "BLOCK": ["<STATEMENT>", "<STATEMENT>; <STATEMENT>"],
}

MEMORY = Grammar(
    variables=VARIABLES, narrower={}, leaves=LEAVES, rules=RULES, result="RESULT",
    definitions=[
        "const SHARED = Ref(0)", "global tally::Int = 0", "untyped = 1",
        "<INLINING> peek_at(a, i) = (@boundscheck <CHECK>; word(<SURE>a[i]))",
        "<INLINING> relay(a, i) = <SURE>peek_at(a, i)",
    ],
    redefinitions=[],
    declarations={"SUM": "{0} = 0"},
    reports={sort: "note(digest({0}))"
             for sort in ("ARRAY", "MATRIX", "STACK", "HOLDER", "LINK", "LIST", "TREE")},
    optional={"STATEMENT", "BLOCK", "STORE", "LOAD", "FETCH", "VISIT", "PULSE", "DRIP", "PASS",
              "MARCH", "SWEEP", "THROW", "ATTEMPT", "RECOVER", "TRY", "HANDLER", "RETRY", "SHUFFLE",
              "GATHER", "SHARE", "RELINK", "WALK", "CHANGE"},
    statements=(1, 3), depths=[1, 1, 1, 2], parameter_share=0.3, rule_share=0.5)
