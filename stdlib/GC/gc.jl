# The garbage collector.

macro preserve end  # lowering implements it

"Collects garbage now. Every collection is a full one."
gc(full::Bool = true) = ccall(:vitrolib_collect_garbage, Nothing, ())

"Turns collection on or off, and tells whether it was on."
function enable(on::Bool)
    was_on = ccall(:GC_is_disabled, Int32, ()) == 0
    on == was_on || (on ? ccall(:GC_enable, Nothing, ()) : ccall(:GC_disable, Nothing, ()))
    return was_on
end

"A place where a collection may happen. With one thread, none ever waits for it."
safepoint() = nothing

"Holds back finalizers, or lets them run again."
function enable_finalizers(on::Bool)
    FINALIZATION.is_enabled = on
    run_due_finalizers()
end
