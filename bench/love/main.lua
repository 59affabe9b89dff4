-- The workloads of docs/performance.md on LÖVE's ParticleSystem and SpriteBatch.
-- Usage: love . sparks|swirl|smoke|sprites|effects|tiles|labels COUNT DIAMETER. Prints the median frame time in ms.
local ffi = require "ffi"
ffi.cdef "void glFinish(void);"
local gl = ffi.load("libGL.so.1")

local function create_disc_image(cutout)
  local pixels = love.image.newImageData(32, 32)
  pixels:mapPixel(function(x, y)
    local w = math.max(0, 1 - ((x - 15.5) / 16) ^ 2 - ((y - 15.5) / 16) ^ 2)
    return 1, 1, 1, cutout and math.ceil(w) or w
  end)
  local image = love.graphics.newImage(pixels)
  if cutout then image:setFilter("nearest") end
  return image
end

local function create_particle_workload(workload, count, diameter)
  local image, systems, bursts = create_disc_image(false), {}, math.ceil(count / 2000)
  for b = 1, bursts do
    local s = love.graphics.newParticleSystem(image, 2000)
    s:setParticleLifetime(2) s:setSpread(2 * math.pi) s:setSpeed(0, 300)
    s:setLinearDamping(1) s:setLinearAcceleration(0, 60) s:setTangentialAcceleration(workload == "swirl" and 400 or 0)
    s:setSizes(diameter / 32) s:setColors(1, .6, .3, .25, 1, .6, .3, 0)
    s:setPosition(300 + 1320 * (0.7548777 * b % 1), 300 + 400 * (0.5698403 * b % 1))
    s:emit(2000)
    for _ = 1, 20 do s:update((b - 0.5) / bursts / 10) end
    systems[b] = s
  end
  return function()
    love.graphics.setBlendMode(workload == "smoke" and "alpha" or "add")
    for _, s in ipairs(systems) do
      s:update(1 / 60)
      if s:getCount() == 0 then s:emit(2000) end
      love.graphics.draw(s)
    end
  end
end

local function create_sprite_workload(count)
  local batch, sprites = love.graphics.newSpriteBatch(create_disc_image(true), count, "stream"), {}
  for k = 1, count do
    sprites[k] = {1888 * (0.7548777 * k % 1), 1048 * (0.5698403 * k % 1), 400 * (0.618034 * k % 1) - 200, 400 * (0.4142136 * k % 1) - 200,
              (64 + 37 * k % 192) / 255, (64 + 101 * k % 192) / 255, (64 + 59 * k % 192) / 255}
  end
  return function()
    batch:clear()
    for _, s in ipairs(sprites) do
      if s[1] < 0 or s[1] > 1888 then s[3] = -s[3] end
      if s[2] < 0 or s[2] > 1048 then s[4] = -s[4] end
      s[1], s[2] = s[1] + s[3] / 60, s[2] + s[4] / 60
      batch:setColor(s[5], s[6], s[7])
      batch:add(s[1], s[2])
    end
    love.graphics.draw(batch)
  end
end

local function create_effect_workload(count)
  local image, systems = create_disc_image(false), {}
  for index = 0, count - 1 do
    local fraction, system = index / count, love.graphics.newParticleSystem(image, 128)
    system:setParticleLifetime(1) system:setEmissionRate(80 + 40 * fraction) system:setSpread(2 * math.pi)
    system:setSpeed(10, 30 + 40 * fraction) system:setLinearAcceleration(0, 40 * fraction)
    system:setSizes((2 + index % 4) / 32) system:setColors(1, fraction, 1 - fraction, 0.8)
    system:setPosition(60 + 75 * (index % 25), 50 + 51 * (math.floor(index / 25) % 20))
    for _ = 1, 120 do system:update(1 / 60) end
    systems[index + 1] = system
  end
  return function()
    for index, system in ipairs(systems) do
      love.graphics.setBlendMode(index % 2 == 1 and "add" or "alpha")
      system:update(1 / 60)
      love.graphics.draw(system)
    end
  end
end

-- Static batches of 16x16 tiles, of which only the visible ones are drawn.
local function create_tile_workload(side)
  local pixels, quads, chunks, camera_x = love.image.newImageData(256, 32), {}, {}, 3000
  pixels:mapPixel(function(x) return math.floor(x / 32) / 8, 0.7, 0.35, 1 end)
  local image = love.graphics.newImage(pixels)
  image:setFilter("nearest")
  for index = 0, 7 do quads[index] = love.graphics.newQuad(32 * index, 0, 32, 32, 256, 32) end
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      local key = math.floor(row / 16) * side + math.floor(column / 16)
      chunks[key] = chunks[key] or love.graphics.newSpriteBatch(image, 256, "static")
      chunks[key]:add(quads[(row * 7 + column * column) % 8], 32 * column, 32 * row)
    end
  end
  return function()
    camera_x = camera_x + 1
    local left, top = camera_x - 960, 3000 - 540
    for row = math.floor(top / 512), math.floor((top + 1079) / 512) do
      for column = math.floor(left / 512), math.floor((left + 1919) / 512) do
        love.graphics.draw(chunks[row * side + column], -left, -top)
      end
    end
  end
end

local function create_label_workload(count)
  local frame_index = 120
  love.graphics.setNewFont(14)
  return function()
    frame_index = frame_index + 1
    for index = 0, count - 1 do
      local value = 1000 + index + (index % 10 == 0 and frame_index or 0)
      love.graphics.print("-" .. value, 47 * (index % 40) + frame_index / 60, 21 * (math.floor(index / 40) % 50))
    end
  end
end

function love.load(args)
  local count = tonumber(args[2])
  local create_workload = ({sprites = create_sprite_workload, effects = create_effect_workload,
                            tiles = create_tile_workload, labels = create_label_workload})[args[1]]
  local run_frame = create_workload and create_workload(count) or create_particle_workload(args[1], count, tonumber(args[3]))
  local canvas, ms = love.graphics.newCanvas(1920, 1080), {}
  for i = 1, count > 50000 and 7 or 31 do
    local start = love.timer.getTime()
    love.graphics.setCanvas(canvas) love.graphics.clear()
    run_frame()
    love.graphics.setCanvas() gl.glFinish()
    if i > 2 then ms[#ms + 1] = (love.timer.getTime() - start) * 1000 end
    love.graphics.present()
  end
  table.sort(ms)
  print(string.format("%.3f", ms[(#ms + 1) / 2]))
  love.event.quit()
end
