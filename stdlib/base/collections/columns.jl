# Lazy iterators over arrays, as arrays of columns (see arrays/columns.jl). This makes `map` and
# comprehensions counted loops with no checks, which can be vectorized.

# Whether the elements can be fetched by position, from a snapshot that runs no user code to make.
has_columns(itr) = false
has_columns(::Union{Array,EvenRange}) = true
has_columns(v::SubArray) = v isa StridedView
has_columns(g::Generator) = has_columns(getfield(g, :iter))
has_columns(e::Enumerate) = is_indexed_vector(e.itr)
has_columns(p::ProductIterator) = nfields(p.iterators) > 0 && all(is_indexed_vector, p.iterators)
has_columns(z::Zip) = all(has_columns, z.is) && IteratorSize(z) isa HasShape

is_indexed_vector(itr) = itr isa AbstractVector && has_columns(itr)

@inline snapshot(g::Generator) = Generator(getfield(g, :f), snapshot(getfield(g, :iter)))
@inline column_at(g::Generator, subscripts::Tuple) =
    Generator(getfield(g, :f), column_at(getfield(g, :iter), subscripts))
@inline value_at(g::Generator, i::Int) = getfield(g, :f)(value_at(getfield(g, :iter), i))

@inline snapshot(e::Enumerate) = Enumerate(snapshot(e.itr))
@inline column_at(e::Enumerate, ::Tuple) = Enumerate(column_at(e.itr, ()))
@inline value_at(e::Enumerate, i::Int) = (i, value_at(e.itr, i))

@inline snapshot(z::Zip) = Zip(map(snapshot, z.is))
@inline column_at(z::Zip, subscripts::Tuple) = Zip(map_operands(column_at, z.is, subscripts))
@inline value_at(z::Zip, i::Int) = map_operands(value_at, z.is, i)

# In one column of a product, only the first item of each tuple varies.
struct ProductColumn{C,T}
    column::C
    later_items::T
end

@inline snapshot(p::ProductIterator) = ProductIterator(map(snapshot, p.iterators))
@inline value_at(p::ProductColumn, i::Int) = (value_at(p.column, i), p.later_items...)

@inline function column_at(p::ProductIterator, subscripts::Tuple)
    columns = map_operands(column_at, p.iterators, ())
    return ProductColumn(columns[1], map(value_at, tail(columns), subscripts))
end
