# Stands in for Julia's module InteractiveUtils, so that code which loads it runs unchanged.

const code_warntype = Vitro.code_warntype
const code_llvm = Vitro.code_llvm
const code_native = Vitro.code_native
const var"@which" = Vitro.var"@which"
const var"@code_lowered" = Vitro.var"@code_lowered"
const var"@code_typed" = Vitro.var"@code_typed"
const var"@code_warntype" = Vitro.var"@code_warntype"
const var"@code_llvm" = Vitro.var"@code_llvm"
const var"@code_native" = Vitro.var"@code_native"
const less = Vitro.less
const edit = Vitro.edit
const var"@less" = Vitro.var"@less"
const var"@edit" = Vitro.var"@edit"
const apropos = Vitro.apropos
const varinfo = Vitro.varinfo
const subtypes = Base.subtypes

export code_warntype, code_llvm, code_native, @which, @code_lowered, @code_typed, @code_warntype
export @code_llvm, @code_native, subtypes, less, edit, @less, @edit, apropos, varinfo
