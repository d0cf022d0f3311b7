# Building, printing and stressing dictionaries and sets, a user's dictionary, and deep copies.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

p(thrown(() -> Dict([1, 2])), Dict(()), Dict([]), Dict(Any[1 => 2]), typeof(Dict(1 => 2, 3 => nothing)), IdDict(1 => 2))
p(typeof(Dict("a" => [1], "b" => [1.0])), typeof(Set(x for x in Any[1, 2.0])), Dict([[1, 2]]), Dict(Dict(1 => 2)))
p(thrown(() -> 1 in Dict(1 => 2)), thrown(() -> Dict{Float64,Int}()[2^53+1] = 1), thrown(() -> pop!(Dict())), pop!(Dict(1 => 2)))
p(keys(Dict(0x01 => 2)), keys(Dict{Int,Int}()), values(Dict(1 => true)), [Set([1])], [Dict{Int,Any}(1 => 2)], [Set{Int}()])
p(Dict(1 => Set([1])), Dict(1 => Int[]), Dict(1 => Dict{Int,Int}()), Set([Set([1])]), Dict{Any,Any}((1 => 2) => (3 => 4)))
foreach(display, Any[keys(Dict(1 => 2)), values(Dict(1 => 2)), BitSet(1:2), BitSet(), Dict(1 => [1 / 3]), Set([1f0])])
p(typeof(intersect(Set([1]), [1.0])), intersect([1], [1.0]), symdiff([1, 1, 2], [2]), union((1, 2), (2,)), Set([1]) < Set(1:2))
p(filter(isodd, keys(Dict(1 => 2))), typeof(merge(Dict(1 => 2), Dict("a" => 2.0))), mergewith(+)(Dict(1 => 1), Dict(1 => 2)))
grid = Dict{Tuple{Int,Int},Char}()
grid[1, 2] = 'x'
looped = Dict{Int,Any}()
looped[1] = looped
p(grid, grid[1, 2], looped, getkey(Dict(1.0 => 0), 1, nothing), union!([1, 1], [2]), setdiff!([1, 2, 2], [1]))

function agrees_with_flags(set, steps)
    flags, state = falses(300), 1
    for _ in 1:steps
        state = state * 48271 % 2147483647
        key = state % 300 + 1
        (key - 150 in set) == flags[key] || return false
        flags[key] = state ÷ 300 % 3 == 0
        flags[key] ? push!(set, key - 150) : delete!(set, key - 150)
    end
    return sort(collect(set)) == findall(flags) .- 150 && length(set) == count(flags)
end
p(agrees_with_flags(Set{Int}(), 3000), agrees_with_flags(BitSet(), 3000))
shrinking = Dict(i => i for i in 1:100)
for key in keys(shrinking)
    key > 1 && delete!(shrinking, key)
end
p(copy(shrinking), get!(() -> (foreach(i -> shrinking[i] = 0, 3:50); 7), shrinking, 2), shrinking[2], length(shrinking))

struct Assoc <: AbstractDict{Symbol,Int}
    entries::Vector{Pair{Symbol,Int}}
end
Base.iterate(a::Assoc, state...) = iterate(a.entries, state...)
Base.length(a::Assoc) = length(a.entries)
Base.get(a::Assoc, key, default) = (i = findfirst(e -> e.first == key, a.entries); i === nothing ? default : a.entries[i].second)
a = Assoc([:x => 1, :y => 2])
p(a, a[:y], haskey(a, :z), collect(keys(a)), sum(values(a)), a == Dict(:y => 2, :x => 1), filter(e -> e.second > 1, a))
display(a)

mutable struct Node
    const label::Vector{Int}
    next::Node
    Node(label) = new(label)
end
shared = [1]
ring = Node(shared)
ring.next = ring
twin = deepcopy((ring, Dict(:k => shared), Set([shared]), Node(shared), "s"))
push!(shared, 2)
p(twin[1].next === twin[1], twin[1] === ring, twin[1].label === twin[2][:k], [1] in twin[3], isdefined(twin[4], :next))
