@enum Op::UInt8 PUSH ADD MUL DUP SWAP JNZ DEC POP HALT

struct Instr
    op::Op
    flags::UInt8
    arg::Int16
end
Instr(op, arg=0) = Instr(op, 0x00, arg)

primitive type Word <: Signed 32 end
Word(x::Integer) = reinterpret(Word, x % Int32)
Word(x::Word) = x
Base.Int32(w::Word) = reinterpret(Int32, w)
Base.:+(a::Word, b::Word) = Base.add_int(a, b)
Base.:*(a::Word, b::Word) = Base.mul_int(a, b)
Base.iszero(w::Word) = Int32(w) == 0
Base.show(io::IO, w::Word) = print(io, Int32(w), 'w')

macro dispatch(labels...)
    tests = [:(ins.op == $(Symbol(uppercase(string(l)))) && @goto $l) for l in labels]
    esc(Expr(:block, tests...))
end

function execute(code::AbstractVector{Instr})
    stack, pc, steps = Word[], 0, 0
    @label fetch
    ins = code[pc+=1]
    steps += 1
    @dispatch push add mul dup swap jnz dec pop
    return stack, steps
    @label push; push!(stack, Word(ins.arg)); @goto fetch
    @label add; push!(stack, pop!(stack) + pop!(stack)); @goto fetch
    @label mul; push!(stack, pop!(stack) * pop!(stack)); @goto fetch
    @label dup; push!(stack, stack[end-ins.arg]); @goto fetch
    @label swap; reverse!(stack, length(stack) - 1); @goto fetch
    @label dec; stack[end] += Word(-1); @goto fetch
    @label pop; pop!(stack); @goto fetch
    @label jnz; iszero(stack[end]) || (pc = Int(ins.arg) - 1); @goto fetch
end

program = [Instr(PUSH, 1), Instr(PUSH, 13), Instr(SWAP), Instr(DUP, 1), Instr(MUL), Instr(SWAP),
           Instr(DEC), Instr(JNZ, 3), Instr(POP), Instr(HALT)]
println(execute(program))
image = collect(reinterpret(UInt8, program))
for (i, row) in enumerate(Iterators.partition(image, 16))
    println(string(16(i - 1); base=16, pad=4), ": ", join(string.(row; base=16, pad=2), ' '))
end
image[7] = 5
println(execute(reinterpret(Instr, image)))
display(reinterpret(UInt32, program[1:2]))
println([(fieldname(Instr, i), Int(fieldoffset(Instr, i))) for i in 1:3], " ", reinterpret(UInt32, program[2]))

function find_triple(target)
    for a in 1:target, b in a:target
        c = target - a - b
        if a^2 + b^2 == c^2
            println((a, b, c))
            @goto out
        end
    end
    println("none")
    @label out
end
find_triple(30); find_triple(31)

@noinline inner() = [f.func for f in stacktrace()[1:2]]
@noinline outer() = (names = inner(); names)
println(outer())
try
    execute([Instr(POP)])
catch e
    println(any(f -> f.func === :execute, stacktrace(catch_backtrace())), " ", typeof(e))
end
