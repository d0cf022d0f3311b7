"""The grammar of programs about values: types, dispatch, control flow and redefinition.

A sort says just enough for most operations to succeed: a NUM is any real number, so one variable
may hold an Int8 and later a Float32. Every loop is bounded and every collection has an element.
"""

from grammar import Grammar

INTEGER_TYPES = [f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64, 128)]

# Each sort's variables. A MAYBE is a NUM that may be undefined.
VARIABLES = {"INT": "ij", "NUM": "xy", "BOOL": "b", "TUP": "tu", "VEC": "v", "REC": "r", "MUT": "m",
             "OPT": "o", "FUN": "g", "ANY": "z", "MAYBE": "w"}

NARROWER = {"NUM": ["INT"], "OPT": ["NUM"], "REC": ["MUT"],
            "ANY": ["NUM", "BOOL", "TUP", "VEC", "REC", "OPT"]}

LEAVES = {
    "INT": ["1", "2", "3", "-7", "0", "100", "<I>(<SMALL>)", "<I>(<SMALL>)", "typemax(<I>)",
            "typemin(<I>)", "K", "counter"],
    "NUM": ["<INT>", "<INT>", "1.5", "-0.0", "0.1f0", "2.0", "1e300", "-3.25f0", "Inf", "loose"],
    "BOOL": ["true", "false", "flip()", "flip()"],
    "TUP": ["(1, 2.5)", "(0x03,)", "(1, 2, 3, 4, 5)", "TABLE"],
    "VEC": ["[1, 2, 3]", "[0.5, 4.0]", "Any[1, 2.5f0]", "<I>[3, 1]", "Union{Int,Float64}[1, 2.5]"],
    "REC": ["Point(1, 2.5)", "Loose(0x01, 2)", "(a = 1, b = 2f0)"],
    "MUT": ["Cell(1, 2.5)", "Bag(1, 2)", "Tagged(1.5, true)"],
    "OPT": ["nothing", "<NUM>"],
    "FUN": ["abs", "(-)", "identity", "one", "float", "Point(2, 1)"],
    "ANY": ["nothing", ":s", "'c'", '"text"', "<T>", "missing", "()", "Val(2)", "<NUM>"],
    "SMALL": ["0", "1", "2", "3", "5", "33", "127"],
    "LENGTH": ["1", "2", "3", "5", "9", "32", "33", "40", "70"],
    "I": INTEGER_TYPES + ["Int"] * 3,
    "F": ["Float32", "Float64"],
    "T": ["<I>", "<F>", "Int", "Integer", "Signed", "Real", "AbstractFloat", "Tuple", "Nothing",
          "Union{<I>,<F>}", "Union{Nothing,<I>}", "Tuple{Any,Real}", "Tuple{Vararg{Int}}", "Point",
          "Point{Int}", "Shape", "Vector", "Type", "DataType", "Bool", "Tuple{Int,<F>}"],
    "OP": ["+", "-", "*", "+", "-"],
    "CMP": ["<", "<=", "==", "!=", ">", ">="],
    "FIELD": ["a", "b"],
    "STATEMENT": ["note(<ANY>)", "<num> = <NUM>", "<int> += <INT>", "<maybe> = <NUM>"],
}

RULES = {
    "INT": [
        "(<INT> <OP> <INT>)", "(<INT> <OP> <INT>)", "(<INT> & <INT>)", "(<INT> | <INT>)",
        "xor(<INT>, <INT>)", "(~<INT>)", "(<INT> << <SMALL>)", "(<INT> >> (<INT> % Int8))",
        "(<INT> >>> <SMALL>)", "(<INT> % <I>)", "(<INT> % <I>)", "div(<INT>, <INT>)",
        "rem(<INT>, <INT> | 0x01)", "mod(<INT>, 7)", "fld(<INT>, 3)", "count_ones(<INT>)",
        "leading_zeros(<INT>)", "trailing_zeros(<INT>)", "bswap(<INT>)", "length(<TUP>)",
        "length(<VEC>)", "(<BOOL> ? <INT> : <INT>)", "(<BOOL> + <INT>)", "kind(<ANY>)",
        "kind(<ANY>, <ANY>)", "Int(big(<INT>)^2 % 1000)", "numerator((<INT> % Int8) // 6)",
        "Base.checked_add(promote(<INT>, <INT>)...)", "sizeof(<NUM>)", "depth(<ANY>, 3)",
    ],
    "NUM": [
        "(<NUM> <OP> <NUM>)", "(<NUM> <OP> <NUM>)", "(<NUM> / <NUM>)", "(-(<NUM>))", "abs(<NUM>)",
        "min(<NUM>, <NUM>)", "max(<NUM>, <NUM>)", "<F>(<NUM>)", "sqrt(abs(float(<NUM>)))",
        "floor(<NUM>)", "round(<NUM>)", "(<NUM>)^2", "(<BOOL> ? <NUM> : <NUM>)",
        "ifelse(<BOOL>, <NUM>, <NUM>)", "<TUP>[1]", "<TUP>[end]", "pick(<TUP>, <INT>)",
        "pick(<VEC>, <INT>)", "<VEC>[end]", "foldl(<OP>, <TUP>)", "foldl(+, <VEC>; init = <NUM>)",
        "<REC>.<FIELD>", "<REC>.<FIELD>", "getfield(<REC>, <BOOL> ? 1 : 2)",
        "something(<OPT>, <NUM>)", "(<opt> === nothing ? <NUM> : <opt>)", "(<FUN>)(<NUM>)",
        "(<any> isa Real ? <any> + 1 : <NUM>)", "note(<NUM>)", "<CALL>", "<CALL>", "<CALL>",
        "helper(<NUM>)", "helper(<NUM>)", "total(<NUM>, <TUP>...)", "total(<VEC>...)",
        "scaled(<NUM>; by = <NUM>)", "scaled(<NUM>, <NUM>; (a = <NUM>, by = <NUM>)...)",
        "(try <RISKY> catch; <NUM> end)", "(0; <num> = <NUM>)", "(if true; <STATEMENT>; <NUM> end)",
        "real(Complex(<NUM>, 1) * Complex(2, <NUM>))", "zero(typeof(<NUM>))", "same(<NUM>, <NUM>)",
        "(let <num> = <NUM>; <STATEMENT>; <NUM> end)", "(@isdefined(<maybe>) ? <maybe> : <NUM>)",
        "<maybe>",
    ],
    "RISKY": [
        "<I>(<NUM>)", "trunc(<I>, <NUM>)", "<TUP>[<INT> % Int8]", "<VEC>[<INT> % Int8]",
        "(<NUM>)::<T>", "(<OPT> + 1)", "sqrt(<NUM>)", "(<BOOL> ? throw(<ANY>) : <NUM>)", "<CALL>",
        "(<BOOL> && error(\"no \", <INT>); <NUM>)", "(<OPT> < 2 ? 1 : 2.0)", "Hollow(<OPT>).a",
    ],
    "BOOL": [
        "(<NUM> <CMP> <NUM>)", "(<NUM> <CMP> <NUM>)", "(<INT> <CMP> <NUM> <CMP> <NUM>)",
        "(<BOOL> && <BOOL>)", "(<BOOL> || <BOOL>)", "(!<BOOL>)", "(<BOOL> & <BOOL>)",
        "isodd(<INT>)", "(<ANY> isa <T>)", "(<num> isa <T>)", "(<any> isa <T>)", "isnothing(<OPT>)",
        "(<opt> !== nothing)", "(<INT> === <ANY>)", "(<any> === <any>)", "(<rec> === <rec>)",
        "isequal(<TUP>, <TUP>)", "(typeof(<ANY>) <: <T>)", "(typeof(<ANY>) == <T>)",
        "(<NUM> in <TUP>)", "any(e -> e > <NUM>, <VEC>)", "isless(<NUM>, <NUM>)",
        "(0; <bool> = <BOOL>)", "isdefined(Hollow(<OPT>), :a)", "(<tup> === <tup>)",
    ],
    "TUP": [
        "(<NUM>,)", "(<NUM>, <NUM>)", "(<NUM>, <NUM>)", "(<NUM>, <NUM>, <NUM>)",
        "(<TUP>..., <NUM>)", "ntuple(e -> e * <NUM>, <LENGTH>)", "ntuple(<FUN>, Val(<LENGTH>))",
        "map(<FUN>, <TUP>)", "reverse(<TUP>)", "(<BOOL> ? <TUP> : <TUP>)", "Tuple(<VEC>)",
        "Base.tail((<NUM>, <TUP>...))", "(<TUP> .+ <NUM>)", "promote(<NUM>, <NUM>)",
        "gather(<NUM>, <TUP>...)", "Wrapper(<TUP>).inner", "Ref(<TUP>)[]", "[<TUP>, <TUP>][2]",
    ],
    "VEC": [
        "[<NUM>, <NUM>]", "Any[<NUM>, <NUM>]", "Real[<NUM>]", "fill(<NUM>, 3)",
        "[<num> + e for e in 1:3]", "map(<FUN>, <VEC>)", "(<VEC> .* <NUM>)", "[<TUP>...]",
        "copy(<VEC>)", "(<BOOL> ? <VEC> : <VEC>)", "Union{Int8,Int,Float32}[<INT> % Int8, 2f0]",
    ],
    "REC": [
        "Point(<NUM>, <NUM>)", "Point(<NUM>, <NUM>)", "Loose(<NUM>, <NUM>)",
        "(a = <NUM>, b = <NUM>)", "(b = <NUM>, c = <ANY>, a = <NUM>)", "(<BOOL> ? <REC> : <REC>)",
        "Wrapper(<REC>).inner", "Long(<NUM>, ntuple(e -> e + <INT>, Val(40)), <NUM>)",
        "[<REC>][1]", "Ref(<REC>)[]", "Either(<BOOL> ? <INT> % Int : 2f0, <BOOL> ? 0x07 : 0.5)",
    ],
    "MUT": ["Cell(<NUM>, <NUM>)", "Cell(<NUM>, <NUM>)", "Bag(<NUM>, <NUM>)",
            "(<BOOL> ? <MUT> : <MUT>)", "Tagged(<BOOL> ? <INT> % Int8 : 2.5, <INT> % Int128)"],
    "OPT": ["(<BOOL> ? nothing : <NUM>)", "(if <BOOL>; <NUM> end)", "findfirst(>(<NUM>), <TUP>)",
            "Slot(<BOOL> ? nothing : <INT> % Int).held"],
    "FUN": ["(e -> e <OP> <NUM>)", "(e -> e <OP> <NUM>)", "(e -> (<num> += e))", "(<FUN> ∘ <FUN>)",
            "(function (e); <STATEMENT>; <NUM> end)", "(<BOOL> ? <FUN> : <FUN>)",
            "Base.Fix1(<OP>, <NUM>)", "Point(<NUM>, <NUM>)"],
    "ANY": ["(<BOOL> ? <ANY> : <ANY>)", "(<BOOL> ? <ANY> : <ANY>)", "(<ANY>, <ANY>)",
            "Wrapper(<ANY>)", "typeof(<ANY>)", "(<ANY>, <ANY>)[<BOOL> + 1]", "(<ANY> => <ANY>)",
            "(k = <ANY>,)", "<NUM>", "<TUP>", "<REC>", "<OPT>", "nest(<ANY>, <INT> & 3)",
            "ifelse(<BOOL>, <ANY>, <ANY>)", "string(<INT>, :-, <BOOL>)"],
    "STATEMENT": [
        "<int> = <INT>", "<num> = <NUM>", "<num> <OP>= <NUM>", "<bool> = <BOOL>", "<tup> = <TUP>",
        "<vec> = <VEC>", "<rec> = <REC>", "<mut> = <MUT>", "<opt> = <OPT>", "<any> = <ANY>",
        "<maybe> = <NUM>", "note(<ANY>)", "note(<ANY>)", "<num>, <num2> = <NUM>, <NUM>",
        "<num>, <tup>... = (<NUM>, <TUP>...)", "store!(<VEC>, <NUM>)", "store!(<MUT>, <NUM>)",
        "<mut>.b = <mut>.a > 0", "<vec>[1] = <vec>[end]", "length(<vec>) < 6 && push!(<vec>, 1)",
        "global loose = <NUM>", "global counter += <INT> % Int8", "<BOOL> && return <NUM>",
        "if <BOOL>; <BLOCK> end", "if <BOOL>; <BLOCK> else; <BLOCK> end",
        "if <any> isa <T>; note(<any>); <BLOCK> else note(<any>) end",
        "for n in 1:3; <LOOP> end", "for n in 1:3; <int> += n; <LOOP> end",
        "for e in <VEC>; <num> += e; <LOOP> end", "for e in Iterators.take(<TUP>, 3); <LOOP> end",
        "for n in 1:3; <mut>.b = <mut>.a > n; <num> += <mut>.b + <rec>.a end",
        "for n in 1:2, e in 1:2; <num> += <vec>[end] * length(<vec>); <LOOP> end",
        "for n in 1:3; <num> += <INT> * loose; <LOOP>; global loose = <NUM> end",
        "for e in <TUP>; <num> <OP>= e end", "while fuel() && <BOOL>; <LOOP> end",
        "for n in 1:2; local w; <BOOL> && (w = <NUM>); note(@isdefined w) end",
        "try <BLOCK>; <RISKY>; <BLOCK> catch err; blame(err); <BLOCK> end",
        "try <BLOCK>; <RISKY> catch err; blame(err) finally <BLOCK> end",
        "try try <RISKY>; <BLOCK> finally <BLOCK> end catch; <BLOCK> end",
    ],
    "BLOCK": ["<STATEMENT>", "<STATEMENT>; <STATEMENT>"],
    "LOOP": ["<BLOCK>", "<BLOCK>", "<BLOCK>; <BOOL> && break", "<BOOL> && continue; <BLOCK>",
             "try <BLOCK>; <BOOL> && continue; <RISKY>; <BOOL> && break; catch; <BLOCK> end"],
}

VALUES = Grammar(
    variables=VARIABLES, narrower=NARROWER, leaves=LEAVES, rules=RULES, result="NUM",
    definitions=["const K = 3", "const TABLE = (1.5, 2, 0x03)", "global counter::Int = 0",
                 "loose = 1", "helper(x) = x + 1"],
    redefinitions=["helper(x) = <NUM>", "helper(x::<I>) = <NUM>", "const K = <I>(<SMALL>)",
                   "helper(x::AbstractFloat) = <NUM>", "@noinline helper(x::Integer) = <NUM>",
                   "const TABLE = (<NUM>, 2)"],
    declarations={"MAYBE": "local {0}; flip() && ({0} = 1)"},
    reports={sort: "note({0})" for sort in VARIABLES if sort not in ("FUN", "MAYBE")},
    optional={"STATEMENT", "BLOCK", "LOOP"},
    statements=(2, 5), depths=[1, 2, 2, 3], parameter_share=0.7, rule_share=1)
