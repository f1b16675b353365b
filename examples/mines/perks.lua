-- What the `gambler` perk does to the next thing fired. Each level is another throw of the die.
---@param shot Shot
function gamble(shot)
  for _ = 1, shot.level do
    if math.random(4) == 1 then
      shot.damage = shot.damage * 5
      shot.size = shot.size + 2
      shot.colour = "gold"
    end
  end
end
