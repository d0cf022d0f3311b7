# The module Core.Compiler: the one question that packages put to Julia's.

const return_type = Base._return_type
