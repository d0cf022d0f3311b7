# Examples for the help of the commonest functions. Each line has a name, some code, and its value
# as `repr` gives it. tests/messages/help.jl runs them all.

const EXAMPLES = raw"""
    abs abs(-2.5)  # 2.5
    all all(iseven, [2, 4])  # true
    any any(>(2), [1, 2, 3])  # true
    append! append!([1, 2], 3:4)  # [1, 2, 3, 4]
    argmax argmax([1, 7, 3])  # 2
    argmin argmin([4, 1, 3])  # 2
    ceil ceil(Int, 2.1)  # 3
    clamp clamp(12, 0, 10)  # 10
    collect collect(1:2:7)  # [1, 3, 5, 7]
    contains contains("banana", "nan")  # true
    convert convert(Float64, 3)  # 3.0
    copy a = [1]; push!(copy(a), 2); a  # [1]
    count count(isodd, 1:5)  # 3
    cos cos(0)  # 1.0
    cumsum cumsum([1, 2, 3])  # [1, 3, 6]
    deepcopy a = [[1]]; push!(deepcopy(a)[1], 2); a  # [[1]]
    delete! delete!(Dict(1 => 2, 3 => 4), 1)  # Dict(3 => 4)
    deleteat! deleteat!([5, 6, 7], 2)  # [5, 7]
    Dict Dict("a" => 1, "b" => 2)["b"]  # 2
    diff diff([1, 4, 9])  # [3, 5]
    div div(7, 2)  # 3
    divrem divrem(7, 2)  # (3, 1)
    eachindex [i for i in eachindex([5, 6])]  # [1, 2]
    eltype eltype([1.0, 2.0])  # Float64
    empty! empty!([1, 2])  # Int64[]
    endswith endswith("main.jl", ".jl")  # true
    enumerate collect(enumerate("ab"))  # [(1, 'a'), (2, 'b')]
    error try error("bad ", 1) catch e; e.msg end  # "bad 1"
    exp exp(0)  # 1.0
    extrema extrema([3, 1, 2])  # (1, 3)
    fieldnames fieldnames(Pair)  # (:first, :second)
    fill fill(7, 2, 2)  # [7 7; 7 7]
    fill! fill!([1, 2], 0)  # [0, 0]
    filter filter(isodd, 1:6)  # [1, 3, 5]
    filter! filter!(>(1), [1, 2, 3])  # [2, 3]
    findall findall(iseven, [1, 2, 4])  # [2, 3]
    findfirst findfirst(iseven, [1, 4, 6])  # 2
    findfirst findfirst("na", "banana")  # 3:4
    findlast findlast(iseven, [2, 4, 5])  # 2
    findmax findmax([1, 7, 3])  # (7, 2)
    findmin findmin([4, 1, 3])  # (1, 2)
    first first([5, 6, 7])  # 5
    first first("hello", 2)  # "he"
    floor floor(Int, 2.9)  # 2
    foldl foldl(-, [10, 2, 3])  # 5
    foreach v = Int[]; foreach(x -> push!(v, 2x), 1:2); v  # [2, 4]
    gcd gcd(12, 18)  # 6
    get get(Dict(:a => 1), :b, 0)  # 0
    get! d = Dict{Int,Int}(); get!(d, 1, 5); d  # Dict(1 => 5)
    haskey haskey(Dict(:a => 1), :a)  # true
    hcat hcat([1, 2], [3, 4])  # [1 3; 2 4]
    in 2 in [1, 2, 3]  # true
    insert! insert!([1, 3], 2, 2)  # [1, 2, 3]
    intersect intersect([1, 2, 3], [2, 3, 4])  # [2, 3]
    isapprox isapprox(0.1 + 0.2, 0.3)  # true
    isempty isempty("")  # true
    isequal isequal(NaN, NaN)  # true
    iseven iseven(4)  # true
    isnothing isnothing(findfirst(iseven, [1]))  # true
    isodd isodd(4)  # false
    join join(1:3, ", ", " and ")  # "1, 2 and 3"
    keys keys((a = 1, b = 2))  # (:a, :b)
    last last([5, 6, 7], 2)  # [6, 7]
    length length([5, 6, 7])  # 3
    length length("héllo")  # 5
    log log(2, 8)  # 3.0
    lowercase lowercase("ABC")  # "abc"
    lpad lpad(7, 3, '0')  # "007"
    map map(x -> x^2, 1:3)  # [1, 4, 9]
    map map(+, [1, 2], [10, 20])  # [11, 22]
    mapreduce mapreduce(abs, +, [-1, 2])  # 3
    match match(r"(\d+)cm", "is 12cm")[1]  # "12"
    max max(2, 7, 5)  # 7
    maximum maximum(length, ["a", "abc"])  # 3
    merge merge((a = 1, b = 2), (b = 3,))  # (a = 1, b = 3)
    min min(2, 7, 5)  # 2
    minimum minimum([3, 1, 2])  # 1
    mod mod(-1, 5)  # 4
    occursin occursin(r"\d", "a1")  # true
    ones ones(Int, 3)  # [1, 1, 1]
    open p = tempname(); open(io -> print(io, 1), p, "w"); read(p, String)  # "1"
    pairs collect(pairs((a = 1, b = 2)))  # [:a => 1, :b => 2]
    parse parse(Int, "42")  # 42
    parse parse(Int, "ff"; base = 16)  # 255
    pop! pop!([1, 2, 3])  # 3
    popfirst! popfirst!([1, 2, 3])  # 1
    print sprint(print, "x = ", 1)  # "x = 1"
    println sprint(println, "x = ", 1)  # "x = 1\n"
    prod prod(1:5)  # 120
    push! push!([1, 2], 3)  # [1, 2, 3]
    pushfirst! pushfirst!([2, 3], 1)  # [1, 2, 3]
    rand rand(1:6) in 1:6  # true
    rand size(rand(2, 3))  # (2, 3)
    range collect(range(0, 1; length = 3))  # [0.0, 0.5, 1.0]
    read read(IOBuffer("hi"), String)  # "hi"
    readline readline(IOBuffer("a\nb"))  # "a"
    readlines readlines(IOBuffer("a\nb"))  # ["a", "b"]
    reduce reduce(*, [2, 3, 4])  # 24
    rem rem(-7, 2)  # -1
    repeat repeat("ab", 2)  # "abab"
    repeat repeat([1, 2]; inner = 2)  # [1, 1, 2, 2]
    replace replace("a-b", "-" => "+")  # "a+b"
    replace replace([1, 2, 1], 1 => 0)  # [0, 2, 0]
    repr repr(:a)  # ":a"
    reshape reshape([1, 2, 3, 4], 2, 2)  # [1 3; 2 4]
    reverse reverse([1, 2, 3])  # [3, 2, 1]
    round round(2.567; digits = 1)  # 2.6
    round round(Int, 2.5)  # 2
    rpad rpad("ab", 4, '.')  # "ab.."
    Set length(Set([1, 2, 1]))  # 2
    setdiff setdiff([1, 2, 3], [2])  # [1, 3]
    show sprint(show, 'a')  # "'a'"
    similar size(similar([1 2; 3 4]))  # (2, 2)
    sin sin(pi / 2)  # 1.0
    size size([1 2 3; 4 5 6])  # (2, 3)
    something something(nothing, 5)  # 5
    sort sort([3, 1, 2]; rev = true)  # [3, 2, 1]
    sort sort(["bb", "a"]; by = length)  # ["a", "bb"]
    sort! v = [3, 1, 2]; sort!(v); v  # [1, 2, 3]
    sortperm sortperm([30, 10, 20])  # [2, 3, 1]
    split split("a,b", ',')[2]  # "b"
    split length(split(" one  two "))  # 2
    sqrt sqrt(16)  # 4.0
    startswith startswith("vitro", "vi")  # true
    string string("x = ", 1)  # "x = 1"
    string string(5; base = 2, pad = 4)  # "0101"
    strip strip("  hi\n")  # "hi"
    sum sum(abs2, [1, 2, 3])  # 14
    sum sum([1 2; 3 4]; dims = 1)  # [4 6]
    tryparse tryparse(Int, "4x")  # nothing
    typemax typemax(Int8)  # 127
    typeof typeof(1 / 2)  # Float64
    isa 1 isa Real  # true
    union union([1, 2], [2, 3])  # [1, 2, 3]
    unique unique([1, 2, 1, 3])  # [1, 2, 3]
    uppercase uppercase("abc")  # "ABC"
    values sum(values(Dict(:a => 1, :b => 2)))  # 3
    vcat vcat([1, 2], [3])  # [1, 2, 3]
    vec vec([1 2; 3 4])  # [1, 3, 2, 4]
    view v = [1, 2, 3]; view(v, 2:3) .= 0; v  # [1, 0, 0]
    write write(IOBuffer(), "héllo")  # 6
    zeros zeros(2, 2)  # [0.0 0.0; 0.0 0.0]
    zip collect(zip(1:2, "ab"))  # [(1, 'a'), (2, 'b')]
    """

# The name, code and value of each.
examples() = (found.captures for found in eachmatch(r"^(\S+) (.*)  # (.*)$"m, EXAMPLES))

# A block of code, or `nothing`.
function examples_of(name::Symbol)
    lines = ["    $code  # $value" for (owner, code, value) in examples() if Symbol(owner) === name]
    return isempty(lines) ? nothing : join(lines, '\n')
end
