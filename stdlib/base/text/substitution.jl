# Substitution strings: replacements that refer to what was matched.

export SubstitutionString, @s_str

"A replacement in which `\\1` or `\\g<name>` stands for a group, and `\\0` for the whole match."
struct SubstitutionString{T<:AbstractString} <: AbstractString
    string::T
end

"A `SubstitutionString`."
macro s_str(text)
    return SubstitutionString(text)
end

ncodeunits(s::SubstitutionString) = ncodeunits(s.string)
codeunit(s::SubstitutionString, i::Integer) = codeunit(s.string, i)
isvalid(s::SubstitutionString, i::Integer) = isvalid(s.string, i)
iterate(s::SubstitutionString, i::Integer = 1) = iterate(s.string, i)
String(s::SubstitutionString) = String(s.string)
show(io::IO, s::SubstitutionString) = print(io, raw_literal("s", s.string))

function write_replacement(io::IOBuffer, replacement::SubstitutionString, pattern,
                           s::AbstractString, start::Int, stop::Int)
    template, i = String(replacement), 1
    while has_byte(template, i)
        byte = byte_at(template, i)
        i += 1
        if byte != UInt8('\\')
            write(io, byte)
        elseif !has_byte(template, i)
            error("Bad replacement string: ", template)
        elseif isdigit(template[i]) || template[i] === 'g'
            group, i = read_group_reference(template, i, pattern)
            from, to = group == 0 ? (start, stop) : group_span(group)
            from == 0 || write_slice(io, s, from, to)
        else
            i = write_unescaped(io, template, i)
        end
    end
    return
end

# Reads the `12` or `g<name>` at `i`. Returns the group's number, and the index past the reference.
function read_group_reference(template::String, i::Int, pattern)
    if template[i] === 'g'
        name_stop, next = next_span('>', template, i)
        name_stop > i + 2 && template[i+1] === '<' || error("Bad replacement string: ", template)
        name = byte_slice(template, i + 2, name_stop)
    else
        next = something(findnext(!isdigit, template, i), ncodeunits(template) + 1)
        name = byte_slice(template, i, next)
    end
    is_number = all(isdigit, name)
    group = is_number ? parse(Int, name) : pattern isa Regex ? group_number(pattern, name) : 0
    groups = pattern isa Regex ? group_count(pattern) : 0
    (is_number || group > 0) && group <= groups || error("the pattern has no group ", name)
    return (group, next)
end
