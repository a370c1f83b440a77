-- Usage: nvim --clean --headless -n -l neovim_session.lua REPOSITORY FILE quick-fix|fix-all
-- Fixes and saves FILE, and prints what the editor showed as JSON.
local repository, file, way = unpack(arg)

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

vim.opt.runtimepath:append(repository)
vim.lsp.enable("eagereye")
vim.lsp.inlay_hint.enable()
vim.cmd.edit(vim.fn.fnameescape(file))

wait_for("a diagnostic and a hint", function()
  return #vim.diagnostic.get(0) > 0 and #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
local finding = vim.diagnostic.get(0)[1]
local seen = {
  code = finding.code,
  text = vim.api.nvim_buf_get_text(0, finding.lnum, finding.col, finding.end_lnum, finding.end_col, {})[1],
  hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label,
}

if way == "fix-all" then
  vim.cmd.EagereyeFixAll()
else
  vim.ui.select = function(choices, _, choose)
    seen.last_choice = choices[#choices].action.title
    choose(choices[1])
  end
  vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
  vim.lsp.buf.code_action()
end
wait_for("the diagnostic to clear", function()
  return #vim.diagnostic.get(0) == 0
end)
vim.cmd.write()
io.stdout:write(vim.json.encode(seen))
