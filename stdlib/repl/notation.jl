# Help for the words in listings of code, in the form of TOOL_WORDS.

const NOTATION = raw"""
    # In Vitro's IR
    ## argument
    `argument 1` is the first that was passed, and `argument 0` is the function itself.
    ## call
    A call of a function. After optimization, one whose method is looked up at run time.
    ## invoke
    A direct call of one known instance.
    ## goto unless
    A jump, to a numbered statement or to a basic block such as `#2`.
    ## block basic_block
    Statements that run in order, and end in a jump or a `return`. `#2` starts one.
    ## narrow
    The same value, now known to have a narrower type, as after a test with `isa`.
    ## condition
    The value itself if it is a `Bool`. Any other is a `TypeError`.
    ## require unbound unset
    `require` throws an `UndefVarError` unless a local variable has a value, and `unbound` throws
    one for a type variable. `unset` takes a variable's value away, as its scope starts anew.
    ## closure
    An anonymous or inner function: a struct of the variables that it captures.
    ## Box box_get
    A `Core.Box` holds a variable that a closure captures, if it is assigned more than once.
    `box_get` reads it, and the value may be of any type.
    ## enter leave
    The start and the end of a `try` block.
    ## boundscheck
    True, unless the caller was marked `@inbounds`.
    ## latest_world
    From here on, top-level code sees all the definitions made so far.
    ## unreachable
    Control never gets here, since what comes before throws.
    ## KeywordBody keyword_marker kwcall
    A call with keywords goes to `Core.kwcall`, which sorts them out. The method's body is a hidden
    method whose first argument is a `KeywordBody`.
    ## Buffer
    The memory behind an array: a pointer to its elements, with no length.
    # An intrinsic, which is one machine operation
    ## add_int sub_int mul_int neg_int
    Integer `+`, `-`, `*` and negation, which wrap around.
    ## and_int or_int xor_int not_int
    `&`, `|`, `xor` and `~`, on the bits.
    ## sdiv_int udiv_int srem_int urem_int
    The quotient or the remainder, of signed (`s`) or unsigned (`u`) integers.
    ## shl_int lshr_int ashr_int
    `<<`, `>>>` and `>>`: a shift left, or right with zeros, or right with copies of the sign.
    ## ctpop_int ctlz_int cttz_int bswap_int
    `count_ones`, `leading_zeros`, `trailing_zeros` and `bswap`.
    ## eq_int slt_int sle_int ult_int ule_int
    `==`, `<` and `<=`, of signed (`s`) or unsigned (`u`) integers. A bounds check is one `ult_int`,
    since a negative number looks huge when it is taken as unsigned.
    ## sadd_overflows ssub_overflows smul_overflows uadd_overflows usub_overflows umul_overflows
    Whether `+`, `-` or `*` would wrap around, for signed (`s`) or unsigned (`u`) integers.
    ## add_float sub_float mul_float div_float neg_float eq_float lt_float le_float
    `+`, `-`, `*`, `/`, negation, `==`, `<` and `<=`, of floats.
    ## abs_float copysign_float min_float max_float sqrt_float fma_float
    The function of that name, for floats.
    ## floor_float ceil_float trunc_float rint_float
    A float rounded down, up, toward zero or to the nearest whole number.
    ## bitcast
    The same bits, as another type.
    ## sext_int zext_int
    An integer cut to another width, or filled out with its sign (`s`) or with zeros (`z`).
    ## sitofp uitofp fptosi fptoui fpconvert
    A conversion between signed (`si`) or unsigned (`ui`) integers and floats (`fp`).
    # A builtin, which is a function with no methods
    ## libm_
    The mathematical function of that name, with no check of its domain.
    ## select
    `ifelse`: one of two values, chosen without a jump.
    ## new_struct
    Makes a struct from its fields, with no conversion.
    ## unsafe_setfield!
    `setfield!`, even of a field that only the library may change.
    ## named_tuple without_keys tuple_slice
    These make a named tuple, one with fewer names, and part of a tuple.
    ## tuple_buffer tuple_from_buffer
    The memory for a long tuple, and that tuple once a loop has filled it.
    ## buffer_new buffer_get buffer_set! buffer_isassigned buffer_move! buffer_clear! buffer_offset
    These make, read, write, test, copy, zero and step along an array's memory. None checks bounds.
    ## pointer_load pointer_store! object_address keep_alive
    These read and write at an address, give an object's, and keep the object from being collected.
    ## string_new string_length string_byte string_pointer symbol_from_string symbol_to_string
    These work on the bytes of strings and symbols. None checks bounds.
    ## object_hash
    A hash that agrees with `===`.
    ## Typeof dispatch_type
    `Type{x}` for a type `x`, and otherwise `typeof(x)`.
    ## apply_type type_var union_all
    These make the types that are written with `{}` and `where`.
    ## type_parameters type_super type_field_names type_field_count type_is type_size element_size
    A question about a type, which is folded if the type is known.
    ## type_join type_intersect
    `typejoin` and `typeintersect`.
    ## apply
    A call with a splat: `apply(f, a, b)` is `f(a..., b...)`.
    ## has_method return_type
    Whether a method covers a signature, and what inference says that it returns.
    ## current_exception rethrow_exception pop_exception note_handlers
    The workings of `catch`: these give its exception, throw it again, let it go, and note the open
    `try` blocks for the interpreter.
    ## foreign_call
    A `ccall`.
    ## opaque
    Its argument, which must be computed, and of which the compiler then knows only the type.
    ## eval_in make_expr
    `Core.eval`, and a new `Expr`.
    ## declare_function declare_global declare_const document
    A step of a top-level definition.
    ## declare_type set_supertype complete_type
    A step of defining a type.
    # In LLVM IR
    ## define declare attributes
    A function with its body, one that is elsewhere, and facts about them for the optimizer.
    ## i1 i8 i16 i32 i64 i128 double ptr void
    A machine type: an integer of that many bits, a `Float64`, an address, or no value.
    ## br ret switch label
    A jump to a block, a return, and a jump to one of many.
    ## phi
    A value that depends on which block control came from, such as a loop's variable.
    ## getelementptr load store alloca
    An address from a pointer and an offset; reading and writing there; and room on the stack.
    ## icmp fcmp
    A comparison of integers or of floats, which gives an `i1`.
    ## add sub mul sdiv udiv srem urem shl lshr ashr fadd fsub fmul fdiv fneg
    Arithmetic, on floats if it starts with `f`. `nsw` and `nuw` promise that it does not wrap.
    ## nsw nuw poison undef freeze
    `nsw` and `nuw` promise no signed or unsigned wrap. The result is otherwise `poison`, which like
    `undef` may be anything, until `freeze` settles on a value.
    ## sext zext fpext fptrunc inttoptr ptrtoint
    A conversion between machine types.
    ## extractvalue insertvalue extractelement insertelement shufflevector
    These take apart and put together structs and vectors, in registers.
    ## dynamic_call
    A method is looked up at run time.
    ## free_lists new_box
    An allocation.
    """
