-- Edits a small project as a user would, through Neovim's own commands. A failed assertion ends Neovim with status 1.

local PATIENCE_MS = 60000

local root = vim.fn.tempname() .. "/my shäders"
vim.fn.mkdir(root .. "/lib", "p")
local function write(name, lines)
  vim.fn.writefile(lines, root .. "/" .. name)
end
write("shaders.toml", { "version = 1", "[[shaders]]", 'files = ["*.frag"]', "defines = { GAIN = 2 }" })
write("lib/light.glsl", {
  "struct Light { vec3 color; float range; };\r",
  "// How bright it is.\r",
  "float shine(Light light) { return light.range * GAIN; }\r",
})
write("sky.frag", {
  "#version 450",
  '#include "lib/light.glsl"',
  "void main() {",
  "    Light sun;",
  "    /* é😀 */ float level = shine(sunn);",
  "#ifdef NIGHT",
  "    level = shine(sun) / 2;",
  "#endif",
  "}",
})
write("sea.frag", { "#version 450", '#include "lib/light.glsl"', "void main() { shine(Light(vec3(1), 1)); }" })

local function await(what, is_done)
  assert(vim.wait(PATIENCE_MS, is_done, 10), "timed out: " .. what)
  print("ok: " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(text, 1, true)) - 1 })
end

local function floating_text()
  local window = vim.b.lsp_floating_preview
  if not (window and vim.api.nvim_win_is_valid(window)) then
    return ""
  end
  return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
end

vim.cmd("filetype on")
vim.cmd.edit(vim.fn.fnameescape(root .. "/sky.frag"))
local sky = vim.api.nvim_get_current_buf()
await("an error is on the misspelt name", function()
  local found = vim.diagnostic.get(sky)
  return #found == 1 and line(found[1].lnum + 1):sub(found[1].col + 1, found[1].end_col) == "sunn"
end)
local client = vim.lsp.get_clients({ bufnr = sky })[1]

go_to(5, "sunn")
vim.lsp.buf.code_action({ apply = true })
await("the quick fix mends it", function()
  return line(5):find("shine(sun);", 1, true) and #vim.diagnostic.get(sky, { severity = "ERROR" }) == 0
end)

await("inactive text is dimmed", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(sky, 6, 4) or {}
  return tokens[1] ~= nil and tokens[1].type == "comment"
end)

go_to(5, "shine")
vim.lsp.buf.hover()
await("hover has the signature and the comment", function()
  return floating_text():find("float shine%(Light light%).*How bright it is%.") ~= nil
end)

go_to(5, "sun)")
vim.lsp.buf.signature_help()
await("signature help has the parameter", function()
  return floating_text():find("Light light", 1, true) and not floating_text():find("How bright")
end)

vim.api.nvim_buf_set_lines(sky, 5, 5, true, { "    level += sun. " })
vim.api.nvim_win_set_cursor(0, { 6, #line(6) - 1 })
await("completion has the members in a half-typed line", function()
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = client:request_sync("textDocument/completion", params, PATIENCE_MS, sky).result.items
  return #items == 2 and items[1].label == "color" and items[2].label == "range"
end)
vim.api.nvim_buf_set_lines(sky, 5, 6, true, {})

vim.lsp.buf.document_symbol()
await("the outline has main", function()
  local items = vim.fn.getloclist(vim.fn.bufwinid(sky))
  return #items == 1 and items[1].text:find("main") ~= nil
end)
vim.cmd.lclose()

go_to(5, "shine")
vim.lsp.buf.references()
await("references are in three files", function()
  return #vim.fn.getqflist() == 3
end)
vim.cmd.cclose()

vim.lsp.buf.definition()
await("definition opens the include", function()
  return vim.fn.expand("%:t") == "light.glsl" and vim.fn.expand("<cword>") == "shine"
end)
local header = vim.api.nvim_get_current_buf()

vim.api.nvim_buf_set_lines(header, 3, 3, true, { "float unsaved = missing;" })
await("an unsaved include gives its includer an error", function()
  local errors = vim.diagnostic.get(sky, { severity = "ERROR" })
  return #vim.diagnostic.get(header, { severity = "ERROR" }) == 1 and #errors == 1 and errors[1].lnum == 1
end)
vim.api.nvim_buf_set_lines(header, 3, 4, true, {})

go_to(3, "shine")
vim.lsp.buf.rename("glow")
await("rename edits the include", function()
  return line(3):find("float glow(", 1, true) ~= nil
end)
vim.cmd("silent wall")
for name, count in pairs({ ["sky.frag"] = 2, ["sea.frag"] = 1 }) do
  local text = table.concat(vim.fn.readfile(root .. "/" .. name), "\n")
  assert(select(2, text:gsub("glow", "")) == count and not text:find("shine"), name .. " is not renamed")
end
local build = vim.system({ "shaderc-rs", "build", root }):wait()
assert(build.code == 0, build.stderr)
print("ok: the renamed project builds")

local status
client.rpc.request("shutdown", nil, function(problem)
  status = problem or "clean"
end)
await("the server shuts down", function()
  return status == "clean"
end)
print("")
