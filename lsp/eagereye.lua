-- With this repository on the runtime path, `vim.lsp.enable("eagereye")` is the whole set-up.
---@type vim.lsp.Config
return {
  cmd = { "eagereye", "server" },
  filetypes = { "python" },
  root_markers = { "eagereye.toml", "pyproject.toml", "requirements.txt", ".git" },
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, "EagereyeFixAll", function()
      client:exec_cmd({
        title = "Apply all safe eagereye fixes",
        command = "eagereye.applySafeFixes",
        arguments = { vim.uri_from_bufnr(buffer) },
      }, { bufnr = buffer })
    end, { desc = "Apply all safe eagereye fixes" })
  end,
}
