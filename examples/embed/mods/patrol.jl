# A mod for game.c: the enemies walk two steps out, and two back.
const strength = 1.5

function behave()
    for direction in Iterators.cycle((1, 1, -1, -1))
        for enemy in enemies
            enemy.hp > 0 && (enemy.x += direction * strength)
        end
        yield()  # until the next frame
    end
end
