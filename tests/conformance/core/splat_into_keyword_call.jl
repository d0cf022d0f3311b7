# A splat of unknown length may hide which function is being given keywords.
add(x; by = 1) = x + by
forward(parts) = Core.kwcall(parts...)
for _ in 1:5
    println(forward(Any[(by = 2,), add, 1]))
end
