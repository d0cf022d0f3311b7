# Finalizers and weak references; runtime/object/finalizers.h says when an object counts as dead.
#
# A finalizer that is due runs at `GC.gc()`, at a call of `finalizer`, or before a top-level
# statement: never inside compiled code that knows nothing of it, or while the task holds a lock.

export finalizer, finalize, WeakRef

mutable struct Finalization
    is_running::Bool
    is_enabled::Bool
    runs_at_exit::Bool
end

const FINALIZATION = Finalization(false, true, false)

"Has `f(x)` called once nothing refers to the mutable object `x`, or else at exit. Returns `x`."
function finalizer(@nospecialize(f), x)
    check_finalizable(x)
    FINALIZATION.runs_at_exit || finalize_at_exit()
    ccall(:vitrolib_add_finalizer, Bool, (Any, Any), f, x) && run_due_finalizers()
    return x
end
finalizer(f::Ptr{Cvoid}, x) =
    finalizer(object -> ccall(f, Cvoid, (Ptr{Cvoid},), object_address(object)), x)

check_finalizable(x) = ismutable(x) ||
    error("objects of type $(typeof(x)) cannot be finalized because they are not mutable")

"Runs the finalizers of `x` now."
function finalize(@nospecialize(x))
    x === nothing || call_finalizers(ccall(:vitrolib_take_finalizers, Any, (Any,), x))
    return nothing
end

@noinline function finalize_at_exit()
    FINALIZATION.runs_at_exit = true
    function finalize_all()
        call_finalizers(ccall(:vitrolib_take_finalizers, Any, (Any,), nothing))
    end
    pushfirst!(EXIT_HOOKS, finalize_all)  # so it comes after the program's own hooks
    global has_epilogue = true
end

# The runtime calls this too.
@noinline function run_due_finalizers()
    task = ccall(:vitrolib_current_task, Any, ())
    is_locked = task !== nothing && task.locks_held > 0
    (is_locked || FINALIZATION.is_running || !FINALIZATION.is_enabled) && return
    FINALIZATION.is_running = true
    try
        call_finalizers(ccall(:vitrolib_take_due_finalizers, Any, ()))
    finally
        FINALIZATION.is_running = false
    end
    return
end

# `list` has each function followed by its object, and the newest, which are last, run first.
function call_finalizers(list::Vector{Any})
    while !isempty(list)
        object, f = pop!(list), pop!(list)
        try
            invokelatest(f, object)
        catch problem
            report_failure("error in running finalizer: ", problem, catch_backtrace())
        end
    end
end

"`WeakRef(x).value` is `x` for as long as something else refers to it, and then `nothing`."
mutable struct WeakRef
    cell::Buffer{UInt}  # the collector does not look inside it
    WeakRef(@nospecialize(x) = nothing) = new(weak_cell(x))
end

weak_cell(@nospecialize(x)) =
    bitcast(Buffer{UInt}, ccall(:vitrolib_new_weak_cell, Ptr{Cvoid}, (Any,), x))

function getproperty(w::WeakRef, name::Symbol)
    name === :value || throw(FieldError(WeakRef, name))
    return ccall(:vitrolib_weak_target, Any, (Ptr{Cvoid},), bitcast(Ptr{Cvoid}, getfield(w, :cell)))
end

function setproperty!(w::WeakRef, name::Symbol, @nospecialize(x))
    name === :value || throw(FieldError(WeakRef, name))
    unsafe_setfield!(w, :cell, weak_cell(x))
    return x
end

propertynames(::WeakRef) = (:value,)
==(a::WeakRef, b::WeakRef) = isequal(a.value, b.value)
==(w::WeakRef, x) = isequal(w.value, x)
==(x, w::WeakRef) = isequal(x, w.value)
==(::WeakRef, ::Missing) = missing
==(::Missing, ::WeakRef) = missing
hash(w::WeakRef, h::UInt) = hash(w.value, h)
show(io::IO, w::WeakRef) = (print(io, "WeakRef("); show(io, w.value); print(io, ")"))
