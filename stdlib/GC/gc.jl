# The garbage collector. `GC.@preserve` belongs to lowering.

"Collects garbage now. Every collection is a full one."
gc(full::Bool = true) = ccall(:vitrolib_collect_garbage, Nothing, ())
