# Names of Base and Core that packages use, though Julia does not export them.
show_all(values...) = println(join(map(repr, values), "  "))

show_all(Base.tuple_type_head(Tuple{Int,Char}), Base.tuple_type_tail(Tuple{Int,Vararg{Char}}),
         Base.tuple_type_cons(Bool, Tuple{Int}), Base.isvatuple(Tuple{Vararg{Int}}),
         Base.unwrapva(Vararg{Int}), Base.fill_to_length((1,), 0, Val(3)), Base.argtail(1, 2),
         Base.merge_names((:a, :b), (:b, :c)), Base.afoldl(-, 9, 1, 2))
show_all(Base.promote_op(+, Int, Float64), Core.Compiler.return_type(abs, Tuple{Int8}),
         Base._return_type(identity, Tuple{Char}), Base.promote_eltype([1], [0.5f0]),
         Base.typesplit(Union{Int,Nothing}, Nothing), Base.isbitsunion(Union{Int,Nothing}),
         Base.isbitsunion(Union{Int,String}), Base.typename(Vector).wrapper,
         Base.fieldindex(Pair, :second), Iterators.approx_iter_type(Vector{Char}))
show_all(Base.uabs(typemin(Int8)), Base.hastypemax(Int), Base.hastypemax(BigInt),
         Base._tablesz(3), Base._tablesz(33), Base._nextpow2(5))

show_all(Base.copymutable((1, 2)), Base.emptymutable(Set([1]), Char), Base.isiterable(Symbol),
         Base.grow_to!(Any[], (x for x in (1, nothing))), Base.@default_eltype(2x for x in 1:2),
         Base.dict_with_eltype((K, V) -> Dict{K,V}, Any[1 => 'a'], Any),
         Base.filter_in_one_pass!(p -> p.first > 1, Dict(1 => 1, 2 => 4)),
         Base.findnextnot(BitVector([1, 1, 0]), 1))
words = ["a", "b"]
Base._unsetindex!(words, 1)
ccall(:jl_arrayunset, Cvoid, (Any, UInt), words, 1)
show_all(words, ccall(:jl_generating_output, Cint, ()))

grid = [1 2 3; 4 5 6]
show_all(Base.reduced_indices(axes(grid), 2), Base.reducedim_init(abs2, +, grid, 1),
         Base.mapreducedim!(identity, *, [1, 1], grid), Base.mapreduce_empty(abs, +, Int),
         Base.mapreducedim!(-, max, Base.reducedim_init(-, max, grid, 1), grid))
show_all(Base.substrides((1, 2), (1, 1:2:3)), Base.reindex((2, 2:3), (1,)), Base.axes1(grid),
         Base.to_shape((Base.OneTo(2), 3)), Base._sub2ind((2, 3), 2, 2), Base._ind2sub((2, 3), 5),
         collect(Base.LogicalIndex([false, true, true])), Base.Slice(2:3)[3])

# An array that says where its memory is, and how it was made.
struct Doubled <: AbstractVector{Int}
    halves::Vector{Int}
end
Base.size(d::Doubled) = size(d.halves)
Base.getindex(d::Doubled, i::Int) = 2d.halves[end+1-i]
Base.dataids(d::Doubled) = Base.dataids(d.halves)
Base.unaliascopy(d::Doubled) = Doubled(copy(d.halves))
function Base.showarg(io::IO, d::Doubled, toplevel)
    print(io, "doubled(")
    Base.showarg(io, d.halves, false)
    print(io, ")")
end
halves = [1, 2, 3]
halves .= Doubled(halves)
show_all(halves, Base.mightalias(halves, Doubled(halves)), Base.mightalias(halves, Doubled([1])),
         summary(view(Doubled(halves), 1:2)))
Base.print_array(stdout, grid)
println()
show_all(Base.dims2string((2, 3)), Base.inds2string((0:1, 2:3)), Base.alignment(stdout, 1.25),
         sprint(Base.show_vector, [1, 2], '{', '}'), Base.replace_with_centered_mark("0.0"))

# Code that macros write by hand.
struct Even
    n::Int
    Even(n) = new(2n)
end
@eval forge(n) = ($(Expr(:new, :Even, :n)), $(Expr(:splatnew, :Even, :((n + 1,)))))
@eval function first_of(v)
    Base.@_propagate_inbounds_meta
    $(Expr(:inbounds, true))
    x = v[1]
    $(Expr(:inbounds, :pop))
    return x
end
never_called(p) = ccall("llvm.prefetch", llvmcall, Cvoid, (Ptr{Int8}, Int32, Int32, Int32), p, 0, 3, 1)
show_all(forge(1), first_of([7]), ccall(:abs, cdecl, Cint, (Cint,), -4), VecElement(1).value,
         Core.Expr === Expr, Core.svec(1, 2)[2], Core.Intrinsics.add_int(1, 2))

show_all(Base._stable_typeof(Int), Base.signature_type(+, (Int,)), Base.allocatedinline(Pair{Int,String}),
         Base.aligned_sizeof(Tuple{Int32,Int8}), Base.datatype_alignment(Tuple{Int16,Int8}),
         Base.ndigits0z(0), Base.collect_similar(trues(1), (x > 1 for x in 1:2)) isa BitVector,
         Base.maybeview(grid, 1, :) isa SubArray, eachindex(IndexLinear(), grid, grid))
show_all(sprint(Base.show_unquoted, :(a + 1)), Base.is_id_start_char('1'), Base.is_id_char('1'),
         Base.is_short_function_def(:(f(x::T)::T where T = x)), Core._apply_iterate(iterate, +, 1:2, 3),
         Core.Intrinsics.sqrt_llvm(4.0), try Base.setindex_shape_check(grid, 3, 2) catch e typeof(e) end)
