---Makes a class. `Class:new(...)` makes an instance, and passes its arguments to `init`.
---@param parent? table
---@return table
return function(parent)
  local class = setmetatable({}, { __index = parent })
  class.__index = class
  function class.new(of, ...)
    local instance = setmetatable({}, of)
    instance:init(...)
    return instance
  end
  return class
end
