# Passes ARGS[1] nodes of 32 bytes through a queue that holds a hundred.
mutable struct Node
    value::Int
    next::Union{Node,Nothing}
end
mutable struct Queue
    head::Node
    tail::Node
end

enqueue!(queue, value) = (queue.tail = queue.tail.next = Node(value, nothing))
dequeue!(queue) = (queue.head = queue.head.next)

function churn(count)
    first = Node(0, nothing)
    queue = Queue(first, first)
    for i in 1:count
        enqueue!(queue, i)
        i > 100 && dequeue!(queue)
    end
end

churn(parse(Int, ARGS[1]))
