# A bank's day: transfers as named tuples, refusals as exceptions, and a report by branch.
using Printf
mutable struct Dice; s::UInt64; end
roll(d, n) = (d.s = d.s * 0x5851f42d4c957f2d + 0x14057b7ef767814f; Int(d.s >> 33) % n + 1)
@enum Kind deposit withdrawal transfer
Base.@kwdef mutable struct Account
    name
    branch = :north
    balance = 0
    history = []
end
struct Refused <: Exception
    why::String
end
function post!(a, amount; memo = "", limit = 0)
    a.balance + amount < -limit && throw(Refused("$(a.name) lacks $(-amount - a.balance)"))
    a.balance += amount
    push!(a.history, (; amount, memo, after = a.balance))
end
function main()
    d = Dice(11)
    accounts = [Account(name = "acct" * lpad(i, 4, '0'), branch = (:north, :south, :east)[roll(d, 3)])
                for i in 1:2000]
    refusals = String[]
    for step in 1:400_000
        a, kind, amount = accounts[roll(d, 2000)], Kind(roll(d, 3) - 1), roll(d, 500)
        try
            if kind == deposit
                post!(a, step % 50 == 0 ? amount / 4 : 2amount, memo = "cash")
            else
                post!(a, -amount; memo = string(kind), limit = 100)
                kind == transfer && post!(accounts[roll(d, 2000)], amount, memo = "from $(a.name)")
            end
        catch e
            e isa Refused || rethrow()
            push!(refusals, e.why)
        end
    end
    println(length(refusals), " refused, last: ", last(refusals))
    for branch in sort(unique(a.branch for a in accounts))
        mine = filter(a -> a.branch == branch, accounts)
        moves = reduce(vcat, [[abs(h.amount) for h in a.history] for a in mine])
        richest = sort(mine, by = a -> (-a.balance, a.name))[1]
        @printf("%-6s %5d %12.2f %8.2f %s\n", branch, length(mine), sum(a -> a.balance, mine),
                sort(moves)[end÷2], richest.name)
    end
end
main()
