# An assembler and a stack machine.
@enum Op::UInt8 begin
    PUSH = 0x01
    ADD; SUB; MUL; DUP; SWAP; OVER; DROP
    JZ = 0x10
    JMP; OUT; HALT
end
const BYNAME = Dict(lowercase(string(op)) => op for op in instances(Op))
hasarg(op) = op in (PUSH, JZ, JMP)

function assemble(source)
    code, labels, patches = UInt8[], Dict{String,Int}(), Tuple{Int,String}[]
    for (n, line) in enumerate(eachsplit(source, '\n')), word in split(first(split(line, '#'; limit = 2)))
        if endswith(word, ':')
            labels[chop(word)] = length(code)
        elseif startswith(word, "@")
            push!(code, 0xff); push!(patches, (length(code), chopprefix(word, "@")))
        elseif all(isdigit, word)
            push!(code, parse(UInt8, word))
        else
            push!(code, UInt8(get(() -> error("line $n: unknown word $(repr(word))"), BYNAME, word)))
        end
    end
    code[first.(patches)] = [labels[l] for (_, l) in patches]
    code
end

function run!(stack, code)
    pc = 0
    fetch() = code[pc+=1]
    while true
        op = Op(fetch())
        arg = hasarg(op) ? fetch() : nothing
        if op == PUSH;     push!(stack, arg)
        elseif ADD <= op <= MUL
            a, b = splice!(stack, lastindex(stack)-1:lastindex(stack))
            push!(stack, (Base.checked_add, Base.checked_sub, Base.checked_mul)[Integer(op)-1](a, b))
        elseif op == DUP;  push!(stack, stack[end])
        elseif op == OVER; push!(stack, stack[end-1])
        elseif op == SWAP; reverse!(stack, length(stack) - 1, length(stack))
        elseif op == DROP; pop!(stack)
        elseif op == JZ;   iszero(pop!(stack)) && (pc = arg)
        elseif op == JMP;  pc = arg
        elseif op == OUT;  print(stack[end], ' ')
        else return stack
        end
    end
end

code = assemble("""
    push 1 swap   # acc n
    loop: dup jz @done
      swap over mul out swap push 1 sub jmp @loop
    done: drop halt
    """)
println(code)
for stack in ([5], Int16[9], Int[])
    try println(run!(stack, code)) catch e; println(typeof(e)) end
end
try assemble("dup\nnop") catch e; println(e.msg) end
try Op(0x0f) catch e; println(typeof(e)) end
display(Op); println([PUSH, HALT], Symbol(JZ))
