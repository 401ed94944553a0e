---@meta
-- What Turnpost gives a game in Lua, and what it expects back. An editor with the Lua language
-- server reads this file to complete and check a game that lies beside it. Turnpost never runs it.
-- The reference is developers/lua-games.md, in Turnpost's documentation.

---@alias Audience "all"|integer|integer[]|nil everyone, a seat, a list of seats, or nobody
---@alias Value string|integer what fills a blank
---@alias Values Value[]|Range
---@alias Words string|Text

---@class Range
---@field from integer
---@field to integer

---@class Text words with values, as `text` makes them
---@field english? string a script's own, which is also the key of its translations
---@field id? string or else one from the host's catalogue
---@field values? table<string, any>

---@class Players nicknames, as `player` makes them
---@field seats integer[]

---@class State the whole truth of a game. Add whatever your rules need
---@field seats integer how many there are
---@field options table<string, any>
---@field phase string a few words of your choice, which everyone sees
---@field turn integer in turns, the seat that is to move
---@field out integer[] the seats that are out of the game
---@field winners? integer[] set it, even to an empty list, to end the game
---@field [string] any

---@class View: State just the parts that one reader may see
---@field seat integer the reader's, or nil if the reader is no player
---@field awaited integer[] the seats that owe orders
---@field sheet Order[] the reader's standing orders
---@field draft? Order the order that is being clicked together

---@class Order it also has the value of each blank, under that blank's name in small letters
---@field name string
---@field seat integer
---@field [string] any

---@alias Choices fun(view: View, order: Order): Values, Words?

---@class OrderDeclaration it may also have `Choices` for each blank, under its name in small letters
---@field [1] string the pattern, such as "bid AMOUNT"
---@field also? string[] other patterns for the same order
---@field name? string by default the first fixed word
---@field label? Words what it does, for menus and buttons
---@field when? fun(view: View): any whether it can be given now
---@field tidy? fun(view: View, order: Order) may change the values as typed
---@field check? fun(view: View, order: Order): Words? why the order is refused
---@field slot? string|fun(order: Order): Value a new order replaces the standing one in its slot
---@field afresh? boolean a message with it starts from an empty sheet
---@field clears? boolean it only empties its slot
---@field direct? boolean clicking its next blank chooses it
---@field unlisted? boolean menus, clicks and the random bot leave it out
---@field [string] Choices|any

---@class Option
---@field name string
---@field default integer|string
---@field from? integer
---@field to? integer
---@field words? string[] in place of `from` and `to`
---@field label? string
---@field help? string

---@alias Row any[] a label and a value, or just a value
---@alias Section (Words|Row)[] a heading, and then rows

---@class Description
---@field title? Words the phase's name
---@field task? Words what a seat must do now; at the end, who won
---@field silence? Words what happens if it sends nothing
---@field position? Section[]
---@field past? Section[]

---@class Game
---@field title? string
---@field summary? string one sentence
---@field players? integer|integer[] a number, or the least and the most
---@field seat_names? string[]
---@field turns? boolean whether seats take turns
---@field options? Option[]
---@field settings? string the platform's settings that it switches on, as "newspaper=on"
---@field primer? Words[] paragraphs that teach the game in the first mail
---@field rules? string the rulebook, in Markdown
---@field shown? table<string, string|integer|integer[]|fun(state: State, ...: any): Audience>
---@field blanks? table<string, "number"|"seat"|"text"|string[]>
---@field orders (OrderDeclaration|string)[]
---@field names? table<string, string> what menus show for a word
---@field synonyms? table<string, string[]> more ways to type a word
---@field words? table<"en"|"ru"|"pl", table<string, string|string[]>> translations and plurals
---@field start fun(state: State) fills in the first position
---@field resolve fun(state: State, orders: Order[]) ends a phase
---@field valid? fun(state: State): Words? why the rules could not go on from this position
---@field awaited? fun(view: View): integer[]? from the public view, who owes orders; nil for all
---@field team? fun(view: View): integer[]? the seats that the command `team` reaches
---@field bot? fun(view: View): string[]|string orders, as a player would type them
---@field check_sheet? fun(view: View, orders: Order[]): Words? why they are refused together
---@field complete? fun(view: View): boolean whether the sheet is finished
---@field describe? fun(view: View): Description its view has only what everyone sees, and `seat`
---@field secrets? fun(view: View): Words[] what only this reader knows
---@field draw? fun(view: View): Picture|Picture[]

---@alias Ink string|"paper"|"panel"|"shade"|"line"|"muted"|"text"|"accent"|"good"|"warning"
---|"danger"|"white"|"black"|"blue"|"orange"|"green"|"pink"|"purple"|"teal"|"red"|"yellow"|"brown"
---|"grey"

---@class Paint
---@field fill? Ink a hue also has a tint, such as "pale blue"
---@field stroke? Ink
---@field width? number of the stroke
---@field dashed? boolean
---@field radius? number rounds a box

---@class Lettering
---@field ink? Ink
---@field size? number 20 or more
---@field bold? boolean
---@field align? "left"|"right"
---@field room? number a width to squeeze into

---@class Region
---@field name string
---@field corners number[] x1, y1, x2, y2 and so on

---@class Cell: Region
---@field x number
---@field y number
---@field column integer
---@field row integer
---@field neighbours string[]

---@class Grid a list of cells, named from a1 at the bottom left
---@field [integer] Cell
---@field names string[] it serves as a blank's type
---@field at table<string, Cell>
---@field width number
---@field height number
---@field cell number the width of one

---@class Picture a unit is a pixel, and y runs downwards
---@field title Words
---@field width number
---@field height number
---@field circle fun(self: Picture, x: number, y: number, radius: number, paint?: Paint)
---@field box fun(self: Picture, x: number, y: number, width: number, height: number, paint?: Paint)
---@field polygon fun(self: Picture, points: number[], paint?: Paint)
---@field line fun(self: Picture, points: number[], paint?: Paint)
---@field arrow fun(self: Picture, x1: number, y1: number, x2: number, y2: number, paint?: Paint)
---@field text fun(self: Picture, x: number, y: number, what: Words|number|Players, lettering?: Lettering)
---@field spot fun(self: Picture, points: number[], name: Value) an unseen area that can be clicked
---@field regions fun(self: Picture, regions: Region[]|Grid, paint?: Paint|fun(region: any): Paint)
---@field map fun(self: Picture, top: number, height: number, cell: number, x?: number, y?: number)

--- Tells an audience what has happened. Only `start` and `resolve` can.
---@param audience Audience
---@param words Words
---@param values? table<string, any> one for each {name} in the words
function tell(audience, words, values) end

--- The same as `tell`, for a secret that the audience is meant to learn.
---@param audience Audience
---@param words Words
---@param values? table<string, any>
function reveal(audience, words, values) end

---@param english string
---@param values? table<string, any> one for each {name} in the string
---@return Text
function text(english, values) end

--- A value that shows as nicknames.
---@param seats integer|integer[]
---@return Players
function player(seats) end

--- A value that shows an order as the reader would type it.
---@param order Order|string
---@return table
function spelt(order) end

--- The whole numbers that a blank can take.
---@param from integer
---@param to integer
---@return Range
function range(from, to) end

--- Shuffles the list in place, in `start`, `resolve` or `bot`.
---@generic T
---@param list T[]
---@return T[]
function shuffle(list) end

---@param title Words
---@param width number a phone shows 640
---@param height number
---@return Picture
function picture(title, width, height) end

--- The nth of ten colours, such as a seat's.
---@param number integer
---@return Ink
function hue(number) end

---@param columns integer
---@param rows integer
---@return Grid
function squares(columns, rows) end

---@param columns integer
---@param rows integer
---@return Grid
function hexes(columns, rows) end
