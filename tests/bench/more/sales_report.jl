# Writing n orders as comma-separated text, parsing them into records, and printing an aligned
# statement for each customer.

using Printf

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const TOWNS = ["zürich", "são paulo", "new york", "kraków", "cape town", "osaka"]

struct Order
    customer::String
    town::String
    quantity::Int
    price::Float64
end

amount(order::Order) = order.quantity * order.price

function Base.parse(::Type{Order}, line::AbstractString)
    customer, town, quantity, price = strip.(split(line, ','))
    return Order(uppercase(customer), titlecase(town), parse(Int, quantity), parse(Float64, price))
end

function write_orders(io, rng, n)
    println(io, "# customer, town, quantity, price")
    for _ in 1:n
        customer = "c" * string(draw!(rng, 2000); pad = 5)
        town = TOWNS[1+draw!(rng, length(TOWNS))]
        @printf(io, "%s, %s, %d, %.2f\n", customer, town, draw!(rng, 20), draw!(rng, 9999) / 100)
    end
end

function write_statements(io, orders)
    by_customer = Dict{String,Vector{Order}}()
    for order in orders
        push!(get!(() -> Order[], by_customer, order.customer), order)
    end
    for customer in sort!(collect(keys(by_customer)))
        println(io, customer, '\n', "-"^32)
        for order in sort(by_customer[customer]; by = order -> (order.town, -order.quantity))
            money = @sprintf("%12.2f", amount(order))
            println(io, rpad(order.town, 14), lpad(order.quantity, 6), money)
        end
    end
end

function run_kernel(n)
    table = sprint(write_orders, Lcg(1), n)
    orders = [parse(Order, line) for line in eachline(IOBuffer(table)) if !startswith(line, '#')]
    report = sprint(write_statements, orders)
    return foldl((digest, byte) -> (31digest + byte) % 1_000_000_007, codeunits(report); init = 0)
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "25000" : ARGS[1])
