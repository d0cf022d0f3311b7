# Keywords for `invoke` and `invokelatest`, which as builtins have no methods of their own.

function Core.kwcall(keywords::NamedTuple, builtin::Builtin, args...)
    builtin === invokelatest && return invokelatest(Core.kwcall, keywords, args...)
    builtin === invoke && return invoke_with_keywords(keywords, args...)
    return keyword_error(keywords, builtin, args...)
end

function invoke_with_keywords(keywords::NamedTuple, f, types::Type{<:Tuple}, args...)
    positional = type_parameters(unwrap_unionall(types))
    signature = rewrap_unionall(Tuple{typeof(keywords),dispatch_type(f),positional...}, types)
    return invoke(Core.kwcall, signature, keywords, f, args...)
end
