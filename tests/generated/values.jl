# What the programs of values.py use, and how every program reports. A batch loads it once.
module Values

export Shape, Point, Loose, Long, Cell, Bag, Wrapper, Slot, Hollow, Either, Tagged
export note, blame, flip, fuel, attempt, begin_program
export pick, kind, depth, nest, total, gather, scaled, same, store!

abstract type Shape end
struct Point{A,B} <: Shape; a::A; b::B; end
struct Loose <: Shape; a; b::Real; end
struct Long{A,T,B}; a::A; middle::T; b::B; end
mutable struct Cell{A,B} <: Shape; a::A; b::B; end
mutable struct Bag; a::Real; b; end
struct Wrapper{T}; inner::T; end
struct Slot; held::Union{Nothing,Int}; end
struct Either; a::Union{Int,Float32}; b::Union{UInt8,Float64}; end
mutable struct Tagged; a::Union{Int8,Int,Float64}; b::Union{Bool,Int128}; end
struct Hollow
    a::Real
    Hollow(a) = a === nothing ? new() : new(a)
end
(p::Point)(x) = p.a * x + p.b

const coin = Ref(0)
const tank = Ref(0)
flip() = isodd((coin[] = (coin[] * 1103515245 + 12345) % 2147483648) >> 16)
fuel() = (tank[] -= 1) > 0

# Shows exact types without the names of modules.
@noinline function describe(@nospecialize x)
    if x isa Number
        print(typeof(x), ':', x)
    elseif x isa Type
        print(x isa Union ? "Union" : nameof(x))
    elseif x isa Union{Symbol,String,Char}
        show(x)
    else
        print(nameof(typeof(x)), '(')
        if x isa Vector
            describe(eltype(x))
            for i in 1:length(x); print(' '); describe(x[i]); end
        else
            for i in 1:nfields(x); print(' '); describe(getfield(x, i)); end
        end
        print(')')
    end
    return
end
note(x) = (describe(x); print(' '); x)
@noinline blame(@nospecialize e) = (print('!'); describe(e isa Exception ? typeof(e) : e))

@noinline function attempt(@nospecialize(f), @nospecialize(args...))
    tank[] = 6
    try
        describe(f(args...))
    catch e
        blame(e)
    end
    println()
end

function begin_program(seed)
    coin[] = seed
    tank[] = 6  # not what the last program left, which depends on whether it collected
    println("\nprogram ", seed)
    flush(stdout)
end

pick(items, i) = items[mod(i % Int, length(items)) + 1]
kind(x) = 0
kind(::Integer) = 0x01
kind(::Union{Nothing,AbstractFloat}) = Int16(2)
kind(::Tuple{T,T}) where {T} = 3
kind(::Type{T}) where {T<:Real} = 4
kind(::Point{T}) where {T} = sizeof(T)
kind(x, y) = 5
kind(::T, ::T) where {T} = 6
kind(::Shape, ::Nothing) = 7
nest(x, n) = n <= 0 ? x : nest(Wrapper(x), n - 1)
depth(x, n) = n == 0 ? kind(x) : 1 + depth((x, n), n - 1)
total(x) = x
total(x, y, rest...) = length(rest) > 8 ? foldl(+, rest; init = x + y) : total(x + y, rest...)
gather(items...) = items
scaled(x, y = 1; by = 2, rest...) = x * by + y + length(rest)
same(x::T, y::T) where {T} = x + one(T)
same(x, y) = y
store!(v::Vector{T}, x) where {T} = (v[1] = x isa T ? x : v[end])
store!(m, x) = (m.a = x isa fieldtype(typeof(m), :a) ? x : -m.a)

end
