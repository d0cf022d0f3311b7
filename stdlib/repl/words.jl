# Help for the words that the tools print, in the form of TOPICS. A word may have several meanings,
# and be a function's name too. Under each title of `#`, which says what they are, come the words.

const TOOL_WORDS = raw"""
    # A phase in `@snoop`
    ## parse
    Turning text into syntax trees.
    ## lower
    Expanding macros and turning trees into lowered IR, and unpacking the library on first use.
    ## dispatch
    Searching for a method at run time, when no cache has the answer.
    ## infer
    Working out the type of each value, with the method searches that this needs.
    ## optimize
    Building typed IR, inlining, folding, splitting unions and replacing scalars.
    ## codegen
    Writing low-level IR, and from it quick code or LLVM IR.
    ## llvm_opt
    LLVM's optimizer.
    ## llvm_emit
    LLVM's code generator, which selects instructions and allocates registers.
    ## link
    Putting machine code in place, using the code cache, and loading LLVM.
    ## gc
    Collecting garbage.
    ## run
    All that is not compiling or collecting: your code, interpreted or compiled, and waiting.
    # A time in `@snoop`
    ## wall
    The elapsed time, to which the phases add up.
    ## background
    LLVM's time on the other thread. Nothing waits for it, so it is in no phase.
    ## inference
    The phases `infer` and `optimize` together.
    ## inclusive exclusive itself
    An instance's `inclusive` time counts its callees. Its `exclusive` time, or `itself`, does not.
    ## matching
    The part of `infer` spent in method searches that no cache answered.
    ## constants
    The part of `infer` spent on inferring a call again for its constant arguments.
    ## rest setup
    `rest` is what no other row accounts for, and `setup` is LLVM's building of its pipelines.
    # A tier, where a run's time goes
    ## interpreted
    The interpreter, in which code starts, and the builtins that it calls.
    ## quick
    Machine code that is made fast, and counts its calls and loops to see if it stays hot.
    ## optimized
    Machine code from LLVM's optimizer, which is slow to make and fast to run.
    ## constant
    An instance that only returns a constant, and so needs no machine code.
    ## dispatch
    Dynamic calls in compiled code: boxing the arguments, and finding the method in a cache.
    ## c
    C that compiled code calls, such as the allocator or `sin`, and any `ccall`.
    # A trigger, why an instance was compiled
    ## toplevel top_level_call
    Top-level code called it.
    ## call
    A function called it, and it had no machine code yet.
    ## loop hot_loop loop_of on_stack_replacement
    An interpreted loop got hot, and moved to machine code in mid-run: on-stack replacement.
    ## hot tier_up
    Its quick code stayed hot, and so was optimized.
    ## from_the_cache cached cache is_cached
    It got hot, and an earlier run had left its optimized code on disk.
    ## invalidation after_invalidation
    It was called again after a definition had ended its machine code.
    # A state of an instance
    ## interpreted
    The compiler has not worked on it.
    ## inferred only_inferred
    It has types, but no machine code of its own. Its callers may have inlined it.
    ## native compiled
    It has machine code.
    ## invalidated invalidate invalidations
    A definition changed something that its code relied on, so that code is no longer used.
    # A verdict of `@why`
    ## folded
    The compiler worked the call out, and put its result in its place.
    ## inlined inline
    The callee's body took the place of the call.
    ## split
    The call became a few type tests, each followed by a call with a verdict of its own.
    ## direct
    The call jumps to one known instance, with unboxed arguments.
    ## dynamic
    The call boxes its arguments and looks up the method at run time. `@unstable` says why.
    # A verdict of `@explore` on a method
    ## chosen
    It is the most specific that fits, so the call runs it.
    ## less_specific
    It fits, but another is more specific.
    ## unfit
    It does not accept these arguments.
    # A stage of `@explore`
    ## source
    The method's text.
    ## methods
    Each method of the function, and why it won or lost.
    ## lowered
    Lowered IR: calls and jumps with no types, as the interpreter runs them.
    ## inference
    Each visit to each line, with the variables' types as they widen to a fixed point.
    ## typed
    Typed IR, before any pass.
    ## splitting
    A call on a union becomes type tests, with a direct call for each member.
    ## inlining
    Callees' bodies take the place of calls.
    ## forwarding
    A read of a variable becomes the value that was stored in it.
    ## folding
    What is known at compile time becomes a constant, and a branch on a constant a jump.
    ## dead_code
    What nothing uses or reaches is removed.
    ## scalars
    An object that does not escape becomes its fields, and is never allocated.
    ## hoisting
    A field that a loop reads and never changes is read once, before the loop.
    ## unrolling
    A small recursive function is inlined into itself.
    ## optimized
    Typed IR, after all the passes.
    ## llvm_raw llvm
    LLVM IR: `llvm_raw` before LLVM's optimizer, and `llvm` after it.
    ## native assembly
    The machine code, as assembly.
    # A kind of lost type, in `@unstable` and `@snoop`
    ## untyped_global
    A global variable may hold anything. Make it `const`, give it a type, or pass it as an argument.
    ## abstract_field
    A field's declared type is abstract. Make it concrete, or a parameter of the struct.
    ## abstract_element
    A container's element type is abstract, as in `[]`. Give it a concrete one, as in `Int[]`.
    ## boxed_capture
    A closure uses a variable that is assigned more than once. Rebind it with `let`, or use a `Ref`.
    ## unstable_variable
    A variable gets a second type, as when `s = 0` adds floats. Start it with its final type.
    ## unstable_result
    A function returns several types for the same types of argument. Convert them to one.
    ## splat
    The length of what is splatted is not known. Pass the collection itself, or a tuple.
    ## runtime_parameter
    A type such as `Val(n)` comes from a value that is not constant. Make it outside the loop.
    ## unspecialized
    An argument is marked `@nospecialize`, so the method is compiled without its type.
    ## limit
    Only one of `Vitro.limits()` keeps the call dynamic. Ask for help on that limit's name.
    # A diagnosis of `@snoop`
    ## dynamic_in_loop
    A lost type leads to many dynamic calls. Its `cause` says where the type was lost.
    ## failed_guess
    A loop was compiled on a guess at a global's type, which then changed.
    ## union_in_loop
    A variable in hot code holds several types of number, so each use tests which.
    ## allocation_in_loop allocation
    A line makes many short-lived arrays. Reuse one, with `.=`, `@views` or a `!` function.
    ## row_walk
    An innermost loop steps a later index of a large array. Let it step the first, as memory does.
    ## unrolled_tuple
    Each element of a long tuple gets code of its own. Use a vector, or lower `tuple_unroll`.
    ## many_instances
    One method is compiled for many signatures. Keep values out of types, or use `@nospecialize`.
    ## type_growth
    A recursion makes its arguments' types ever larger.
    ## large_literal
    LLVM is given a great many constants. Keep them in a `const` vector.
    ## repeated_invalidation
    Definitions keep ending one instance's machine code. Make them before it first runs.
    # A term of the tools
    ## instance instances specialization MethodInstance
    A method specialized for one signature. `methodinstances(f)` lists them.
    ## backedge backedges
    A record that some code relies on a method or a constant, and must end if that changes.
    ## world
    A number that each definition raises. Running code sees the definitions of its own world.
    ## mode tier tiers
    Code moves up the tiers `interpreted`, `quick` and `optimized`. The mode says when: `auto` once
    it is hot, `yes` at the first call of your methods, `all` of the library's too, and `min` never.
    ## phase phases
    The runtime is always in exactly one phase, such as `infer`, `llvm_opt`, `gc` or `run`.
    ## pass passes
    One step of an optimizer, which rewrites the code in one way.
    ## boxed unboxed box
    A boxed value is on the heap with its type. An unboxed one is bare bits, in registers.
    ## unstable
    Of a value: its type does not follow from the types of the arguments.
    ## deoptimize deoptimized deoptimization guess
    Compiled code found a guess wrong, and handed its frame back to the interpreter.
    ## vectorized vectorization vectorization_width interleaved interleaved_count
    LLVM made the loop work on several elements with each instruction. The width is how many, and
    the interleaved count is how many such instructions each trip runs side by side.
    ## reduction
    A value that a loop accumulates, such as a sum. LLVM can vectorize only those that it knows.
    ## caller callers callee callees
    When `f` calls `g`, `f` is the caller and `g` the callee.
    ## signature
    A function with the types of its arguments, as in `f(::Int64)`.
    ## fixed_point widen widened widening
    Inference goes round a loop or a recursion until the types stop changing, at a fixed point. To
    get there it widens a type that keeps growing, to one that says less.
    ## limits limits_hit
    Safeguards against slow compilation. `Vitro.limits()` lists them, and each name has help.
    ## diagnosis diagnoses
    What `@snoop` thinks made the code slow, with the line to blame and a cure.
    ## lines samples sampling
    `@snoop` looks at which of your lines is running, over a thousand times a second. Time in the
    library goes to the line that called it.
    ## bytes allocations
    How much memory was taken from the heap, and in how many pieces. It is later collected.
    ## dynamic_calls
    How often compiled code looked up a method at run time.
    ## compilations trigger
    Each time that an instance got machine code, and what set that off.
    ## flame_graph
    Time runs from left to right. Under each bar are the things that it was made of.
    ## ir
    Intermediate representation: code in a form between source and machine code.
    """

# Each meaning as its names and its text, which starts with its title.
tool_meanings() = [(names, "$title. $text")
                   for (title, words) in sections(TOOL_WORDS * NOTATION, "#")
                   for (names, text) in sections(words)]

all_topics() = Iterators.flatten((sections(TOPICS), tool_meanings()))

# A report may give a word a capital, or write `hot_loop` as two.
function tool_words(word::AbstractString)
    name = replace(word, r"[ -]" => '_', r"^libm_\w+" => "libm_")
    meanings(name) = Any[text for (names, text) in tool_meanings() if name in split(names)]
    exact = meanings(name)
    return isempty(exact) && !isdefined(Main, Symbol(word)) ? meanings(lowercase(name)) : exact
end
