# The garbage collector.

macro preserve end  # lowering implements it

"Collects garbage now. Every collection is a full one."
gc(full::Bool = true) = ccall(:vitrolib_collect_garbage, Nothing, ())
