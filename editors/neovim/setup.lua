vim.lsp.config("shaderc-rs", {
  cmd = { "shaderc-rs", "lsp" },
  filetypes = { "glsl" },
  root_markers = { "shaders.toml", ".git" },
})
vim.lsp.enable("shaderc-rs")
