# A mod for game.c: the enemies weaken, until one falls. This `strength` is not the other mod's.
const strength = 2
const scream = load_sound("scream.ogg")

function behave()
    while true
        foreach(enemy -> enemy.hp -= strength, enemies)
        any(enemy -> enemy.hp <= 0, enemies) && return play(scream)
        yield()
    end
end
