-- Drives `datr lsp` from a headless Neovim, in a folder that holds `verbs.dtr` and
-- `shared files/classes.dtr`. Any failure makes Neovim exit with status 1.

local function expect(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. " ~= " .. vim.inspect(expected))
end

local function wait(what, is_done)
  assert(vim.wait(30000, is_done, 5), "gave up waiting for " .. what)
end

local function start()
  if vim.lsp.enable then
    dofile("setup.lua") -- The lines from the manual.
  else -- Debian 12 has Neovim 0.7.
    local flags = { debounce_text_changes = 0 }
    local client = vim.lsp.start_client({ cmd = { "datr", "lsp" }, flags = flags })
    local function attach(event) vim.lsp.buf_attach_client(event.buf, client) end
    vim.api.nvim_create_autocmd("BufReadPost", { callback = attach })
  end
  vim.cmd("edit verbs.dtr")
end

local function line(number)
  return vim.fn.getline(number)
end

local function run()
  start()
  wait("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local function is_undefined(found) return found.message:find("^the node") end
  local found = vim.tbl_filter(is_undefined, vim.diagnostic.get(0))[1]
  expect(line(found.lnum + 1):sub(found.col + 1, found.end_col), "VREB")

  vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.lnum, found.end_col, { "VERB" })
  wait("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

  if vim.lsp.enable then
    local function token() return (vim.lsp.semantic_tokens.get_at_pos(0, 2, found.col) or {})[1] end
    wait("highlighting", token)
    expect({ token().type, token().end_col }, { "class", found.end_col })
  end

  vim.api.nvim_win_set_cursor(0, { 3, 0 })
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  local hover = vim.lsp.buf_request_sync(0, "textDocument/hover", place, 30000)[1].result
  assert(hover.contents.value:find("𐌷𐌰𐌿𐍃ida"), hover.contents.value)

  vim.api.nvim_win_set_cursor(0, { 3, found.col })
  vim.lsp.buf.rename("WEAK")
  wait("the rename", function() return line(3):find("WEAK") end)

  local format = vim.lsp.buf.format or vim.lsp.buf.formatting
  format({ async = true })
  wait("formatting", function() return vim.fn.line("$") > 3 end)

  assert(vim.fn.search("WEAK") > 0)
  vim.lsp.buf.definition()
  wait("the definition", function() return vim.fn.expand("%:t") == "classes.dtr" end)
  expect(vim.fn.expand("<cword>"), "WEAK")
  vim.cmd("silent wall")
end

local passed, failure = xpcall(run, debug.traceback)
io.stderr:write(passed and "" or failure)
vim.cmd(passed and "qall!" or "cquit")
