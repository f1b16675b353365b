-- The parts of the sandbox that are simplest in Lua, where the budget counts their work by itself.

---@class Engine
---@field check fun(...): ... Raises the budget's error again if the budget is spent; otherwise returns what it is given.
---@field charge fun(instructions: number)
---@field length fun(list: table): integer
---@field keys fun(of: table): any[] In order.
---@field metamethod fun(of: any, name: string): any

---@type table, Engine
local library, engine = ...
local check, charge, length = engine.check, engine.charge, engine.length
local pcall, error, type, rawget = library.pcall, library.error, library.type, library.rawget
local coroutines, tables = library.coroutine, library.table
local create, resume, close = coroutines.create, coroutines.resume, coroutines.close
local concat, unpack, move = tables.concat, tables.unpack, tables.move

---@param name string
---@param wanted string
---@param value any
local function expect(name, wanted, value)
  if type(value) ~= wanted then
    error("bad argument to '" .. name .. "' (" .. wanted .. " expected, got " .. type(value) .. ")", 3)
  end
end

function library.pcall(...)
  return check(pcall(...))
end

---@param handler function
---@param ok boolean
local function handled(handler, ok, ...)
  if ok then return true, ... end
  local _, result = check(pcall(handler, (...)))
  return false, result
end

-- The handler runs afterwards: inside an error that the budget raised, nothing would count its instructions.
function library.xpcall(work, handler, ...)
  expect("xpcall", "function", handler)
  return handled(handler, check(pcall(work, ...)))
end

-- A coroutine counts its own instructions, and may end before its count is taken.
function coroutines.create(work)
  charge(1000)
  return create(work)
end

function coroutines.resume(...)
  return check(resume(...))
end

function coroutines.close(thread)
  check()
  return check(close(thread))
end

---@param ok boolean
local function unwrapped(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function coroutines.wrap(work)
  local thread = coroutines.create(work)
  return function(...) return unwrapped(check(resume(thread, ...))) end
end

function library.pairs(of)
  local own = engine.metamethod(of, "__pairs")
  if own then return own(of) end
  expect("pairs", "table", of)
  local keys, place = engine.keys(of), 0
  return function()
    repeat
      place = place + 1
      local key = keys[place]
      if key ~= nil and rawget(of, key) ~= nil then return key, rawget(of, key) end
    until key == nil
    return nil
  end, of, nil
end

function tables.concat(list, separator, first, last)
  expect("concat", "table", list)
  first, last = first or 1, last or length(list)
  charge(last - (first + 0.0))
  return concat(list, separator, first, last)
end

function tables.unpack(list, first, last)
  first, last = first or 1, last or length(list)
  charge(last - (first + 0.0))
  return unpack(list, first, last)
end

function tables.move(list, first, last, ...)
  charge(last - (first + 0.0))
  return move(list, first, last, ...)
end

---@return boolean
local function less(a, b)
  return a < b
end

-- A merge sort. Lua's own takes its pivot from the clock, and leaves equal items in any order.
function tables.sort(list, before)
  expect("sort", "table", list)
  before = before or less
  local count = length(list)
  local from, to, width = move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, last = start, start + width, start + 2 * width - 1
      if last > count then last = count end
      for place = start, last do
        if right <= last and (left >= start + width or before(from[right], from[left])) then
          to[place], right = from[right], right + 1
        else
          to[place], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
