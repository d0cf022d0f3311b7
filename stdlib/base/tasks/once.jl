# Values that are computed at their first use.

export OncePerProcess, OncePerThread, OncePerTask

"`OncePerProcess{T}(f)` is a function that calls `f()` the first time, and keeps the result."
mutable struct OncePerProcess{T,F} <: Function
    value::Union{Some{T},Nothing}
    const initializer::F
    const lock::ReentrantLock
    OncePerProcess{T}(f::F) where {T,F} = new{T,F}(nothing, f, ReentrantLock())
end
OncePerProcess(f) = OncePerProcess{result_type_of(f)}(f)

function (once::OncePerProcess{T})() where {T}
    once.value === nothing && @lock once.lock begin
        once.value === nothing && (once.value = Some{T}(once.initializer()))
    end
    return something(once.value)
end

"Like `OncePerProcess`, as there is one thread."
struct OncePerThread{T,F} <: Function
    once::OncePerProcess{T,F}
    OncePerThread{T}(f::F) where {T,F} = new{T,F}(OncePerProcess{T}(f))
end
OncePerThread(f) = OncePerThread{result_type_of(f)}(f)

(per_thread::OncePerThread)() = per_thread.once()

"Like `OncePerProcess`, but each task has a result of its own."
mutable struct OncePerTask{T,F} <: Function
    const initializer::F
    OncePerTask{T}(f::F) where {T,F} = new{T,F}(f)
end
OncePerTask(f) = OncePerTask{result_type_of(f)}(f)

(once::OncePerTask{T})() where {T} = get!(once.initializer, task_local_storage(), once)::T

result_type_of(f) = return_type(Tuple{Typeof(f)})
