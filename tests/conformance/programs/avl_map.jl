# An ordered dictionary on an AVL tree.
mutable struct Tree{K,V}
    key::K
    value::V
    height::Int
    left::Union{Nothing,Tree{K,V}}
    right::Union{Nothing,Tree{K,V}}
end
mutable struct SortedDict{K,V} <: AbstractDict{K,V}
    root::Union{Nothing,Tree{K,V}}
    count::Int
    SortedDict{K,V}() where {K,V} = new(nothing, 0)
end
height(::Nothing) = 0
height(t) = t.height
fix!(t) = (t.height = 1 + max(height(t.left), height(t.right)); t)
other(side) = side == :left ? :right : :left

function rotate!(t, side)
    c = getfield(t, side)
    setfield!(t, side, getfield(c, other(side)))
    setfield!(c, other(side), fix!(t))
    fix!(c)
end

function put(d::SortedDict{K,V}, t, k, v) where {K,V}
    t === nothing && (d.count += 1; return Tree{K,V}(k, v, 1, nothing, nothing))
    k == t.key && (t.value = v; return t)
    side = k < t.key ? :left : :right
    c = setproperty!(t, side, put(d, getproperty(t, side), k, v))
    height(c) - height(getfield(t, other(side))) < 2 && return fix!(t)
    height(getfield(c, other(side))) > height(getfield(c, side)) && setfield!(t, side, rotate!(c, other(side)))
    rotate!(t, side)
end

Base.setindex!(d::SortedDict, v, k) = (d.root = put(d, d.root, k, v); d)
Base.length(d::SortedDict) = d.count
function Base.get(d::SortedDict, k, default)
    t = d.root
    while !isnothing(t)
        c = cmp(k, t.key)
        c == 0 && return t.value
        t = c < 0 ? t.left : t.right
    end
    default
end
descend(stack, t) = t === nothing ? stack : descend(push!(stack, t), t.left)
function Base.iterate(d::SortedDict, stack = descend([], d.root))
    isempty(stack) && return
    t = pop!(stack)
    (t.key => t.value), descend(stack, t.right)
end

d = SortedDict{String,Float64}()
for (i, w) in enumerate(split("pear fig apple kiwi date lime fig"))
    d[w] = i
end
println(d)
display(d); println()
println(d["fig"], haskey(d, "plum"), collect(keys(d)), sum(values(d)), ("kiwi" => 4.0) in d, d == Dict(d))
println(get!(d, "plum", 0), findmax(d), first(d), eltype(d), keys(d))
merge!(d, Dict("cherry" => 9)); println(length(filter(p -> p.second > 4, d)), findall(>(5), d))
try d["nope"] catch e; println(e) end
big = SortedDict{Int,Int}(); foreach(i -> big[i*7919%10007] = i, 1:10000)
println(height(big.root), issorted(keys(big)))
