-- Uses `mapc lsp` from Neovim, with the settings that docs/editors.md gives. `.ci/neovim` runs it.
-- The type checker knows the global `vim`, and the linter does not.
--# selene: allow(undefined_variable)

local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
vim.cmd("filetype on")
assert(loadstring(page:match("```lua\n(.-)```")))()

---@param what string
---@param is_done fun(): boolean
local function wait_for(what, is_done)
	assert(vim.wait(20000, is_done, 10), "timed out waiting for " .. what)
end

---@param found any
---@param expected any
local function expect(found, expected)
	assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

---@param name string
---@param text string
local function open(name, text)
	local path = vim.fn.tempname() .. name
	local file = assert(io.open(path, "wb"))
	file:write(text)
	file:close()
	vim.cmd("edit! " .. vim.fn.fnameescape(path))
	wait_for("the server", function()
		return #vim.lsp.get_clients({ bufnr = 0 }) == 1
	end)
end

--- Puts the cursor on the first character of `text`.
---@param text string
local function go_to(text)
	vim.cmd("normal! G$")
	assert(vim.fn.search("\\V" .. text) > 0, text)
end

---@return string[]
local function codes()
	return vim.tbl_map(function(diagnostic)
		return diagnostic.code
	end, vim.diagnostic.get(0))
end

--- Waits for a diagnostic, goes to it, applies its fix and gives the mended line.
---@param code string
---@return string
local function fix(code)
	wait_for(code, function()
		return vim.list_contains(codes(), code)
	end)
	local diagnostic = vim.diagnostic.get(0)[vim.fn.index(codes(), code) + 1]
	vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
	vim.lsp.buf.code_action({ apply = true })
	wait_for("the fix of " .. code, function()
		return not vim.list_contains(codes(), code)
	end)
	return vim.api.nvim_get_current_line()
end

---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@return any
local function ask(method)
	local client = vim.lsp.get_clients({ bufnr = 0 })[1]
	local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
	local reply = assert(client:request_sync(method, params, 20000, 0))
	expect(reply.err, nil)
	return reply.result
end

--- Takes the choice with this label at the cursor, and gives the line.
---@param label string
---@return string
local function complete(label)
	for _, item in ipairs(ask("textDocument/completion")) do
		if item.label == label then
			vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
			return vim.api.nvim_get_current_line()
		end
	end
	error(label .. " is not offered")
end

--- Opens the floating explanation at the cursor, and checks that it holds `words`.
---@param words string
local function expect_hover(words)
	pcall(vim.api.nvim_buf_del_var, 0, "lsp_floating_preview")
	vim.lsp.buf.hover()
	wait_for("the explanation", function()
		return vim.b.lsp_floating_preview ~= nil
	end)
	local window = vim.b.lsp_floating_preview
	local shown = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
	assert(shown:find(words, 1, true), shown)
	vim.api.nvim_win_close(window, true)
end

-- A cave as Windows saves it, with wide characters before the fault.
local byte_order_mark = "\239\187\191"
open("cave.emdl", byte_order_mark .. 'set name "ñ😀"; put saphire (3,4);\r\nput player (1,1); put exit (1,5)\r\n')
expect(fix("unknown-object"), 'set name "ñ😀"; put sapphire (3,4);')
expect(fix("missing-semicolon"), "put player (1,1); put exit (1,5);")
go_to("4)")
expect_hover("put: column of its cell")
go_to("phire")
expect(complete("emerald"), 'set name "ñ😀"; put emerald (3,4);')
wait_for("colours", function()
	local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 1, 0)
	return tokens ~= nil and tokens[1] ~= nil and tokens[1].type == "keyword"
end)

open("dungeon.txt", "<u,0,0,🗝, 0,0,lamp, 0,0,llave>\n<d,0,0,0,1, 0,1,2,0>\n<r,0,0,0,llaev,,,>\n")
expect(fix("unknown-item"), "<r,0,0,0,llave,,,>")
go_to("1, 0,1")
expect_hover("north side of room 0,0: locked, opened by `llave`")
go_to("llave,,,")
expect(complete("🗝"), "<r,0,0,0,🗝,,,>")
expect(#ask("textDocument/definition"), 1)

open("n.txt", "$ñ😀#me##" .. string.rep("0", 713) .. "|5^36,564!11^756,564,396,564!9^300,300,0,0,11,12,0,0,0#\n")
go_to("11,12")
expect_hover("column")
expect(ask("textDocument/documentSymbol")[1].name:find("ñ😀", 1, true) ~= nil, true)

-- The answer comes after any diagnostics would have.
open("notes.txt", "Notes\n" .. string.rep("=", 120) .. "\nSet name and a[i, j] first.\n")
expect(ask("textDocument/hover"), nil)
expect(codes(), {})

print("Neovim got diagnostics, fixes, completion and explanations\n")
