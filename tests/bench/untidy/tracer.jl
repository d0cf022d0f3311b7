# A ray tracer whose vectors are plain arrays, with the scene in an untyped global.
using LinearAlgebra: dot
unit(v) = v / sqrt(dot(v, v))
struct Ball
    centre
    radius
    colour
    shine
end
scene = [Ball([x, sin(3x) / 2, 4.0 + cos(2x)], 0.45, abs.([sin(x), cos(x), 0.5]), 0.3) for x in -2:0.8:2]
push!(scene, Ball([0, -1001, 4], 1000, [0.7, 0.7, 0.6], 0.1))
function hit(ball, origin, direction)
    to = origin - ball.centre
    b = dot(to, direction)
    square = b^2 - dot(to, to) + ball.radius^2
    t = square < 0 ? Inf : -b - sqrt(square)
    t > 1e-6 ? t : Inf
end
function shade(origin, direction, depth = 2)
    t, i = findmin([hit(ball, origin, direction) for ball in scene])
    isinf(t) && return [0.2, 0.3, 0.5]
    ball, point = scene[i], origin + t * direction
    normal, light = unit(point - ball.centre), unit([1, 2, -1])
    lit = all(isinf(hit(b, point, light)) for b in scene) ? max(dot(normal, light), 0) : 0
    colour = ball.colour .* (0.15 + lit)
    depth == 0 ? colour :
    colour + ball.shine * shade(point, direction - 2dot(direction, normal) * normal, depth - 1)
end
picture = [shade(zeros(3), unit([x, y, 1.0])) for y in range(0.4, -0.4, 150), x in range(-0.7, 0.7, 240)]
grey = map(c -> clamp(round(Int, 9 * sum(c) / 3), 0, 9), picture)
foreach(row -> println(join(" .:-=+*#%@"[g+1] for g in row[1:4:end])), eachrow(grey[1:10:end, :]))
