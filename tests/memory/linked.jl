# A queue keeps only the nodes that are in it, though variables that are no longer read, or registers
# that nothing has reused, still point to its first.
using Test

mutable struct Node
    payload::Vector{Float64}
    next::Union{Node,Nothing}
end
Node() = Node(zeros(500), nothing)
mutable struct Queue
    head::Node
    tail::Node
end

const ROUNDS, HELD = 10_000, 100  # 40 MB in all
const live = Ref(0)
@noinline measure() = (GC.gc(); live[] = Base.gc_live_bytes())
grow(node) = node.next = Node()

@noinline function churn(queue)
    for i in 1:ROUNDS
        queue.tail = grow(queue.tail)
        i > HELD && (queue.head = queue.head.next)
        i == ROUNDS && measure()
    end
end

function in_callee()
    first = Node()
    churn(Queue(first, first))
    return nothing
end

function after_a_hot_loop()
    first = Node()
    queue = Queue(first, first)
    for _ in 1:100_000
        first.payload[1] += 1
    end
    println(devnull, Ref{Any}(first)[].next)
    churn(queue)
    return nothing
end

function in_variables()
    oldest = newest = Node()
    for i in 1:ROUNDS
        newest = grow(newest)
        i > HELD && (oldest = oldest.next)
        i == ROUNDS && measure()
    end
    return length(oldest.payload)
end

function in_try()
    oldest = newest = Node()
    try
        for i in 1:ROUNDS
            newest = grow(newest)
            i > HELD && (oldest = oldest.next)
            i == ROUNDS && measure()
        end
    catch
        return 0
    end
    return length(oldest.payload)
end

function begun_in_the_loop()
    oldest = newest = nothing
    for i in 1:ROUNDS
        if oldest === nothing
            oldest = newest = Node()
        else
            newest = grow(newest)
        end
        i > HELD && (oldest = oldest.next)
        i == ROUNDS && measure()
    end
    return length(oldest.payload)
end

function in_closure()
    first = Node()
    queue = Queue(first, first)
    foreach(1:ROUNDS) do i
        queue.tail = grow(queue.tail)
        i > HELD && (queue.head = queue.head.next)
        i == ROUNDS && measure()
    end
end

function in_tuple()
    first = Node()
    ends = (first, first)
    for i in 1:ROUNDS
        ends = (i > HELD ? ends[1].next : ends[1], grow(ends[2]))
        i == ROUNDS && measure()
    end
    return length(ends[1].payload)
end

@testset "$f" for f in (in_callee, after_a_hot_loop, in_variables, in_try, begun_in_the_loop,
                        in_closure, in_tuple)
    before = measure()
    f()
    @test live[] - before < 20_000_000
end
