package mask

import "strings"

// table masks the columns that are named for a secret, if the line at i is the head of a table:
// CSV such as AWS's file of access keys, tab-separated values, Markdown, or a database client's output.
func (l *layer) table(i int) {
	const longestHead = 400
	text := l.text
	if i < l.tableEnd {
		return
	}
	end, separator := i, byte(0)
	for ; end < len(text) && !is(text[end], lineBreak); end++ {
		switch b := text[end]; {
		case end-i > longestHead:
			return
		case isOneOf(b, ",;|\t") && separator == 0:
			separator = b
		case b != separator && !is(b, wordChar|blank|nonASCII|dot) && b != '"':
			return
		}
	}
	isCode := separator != '|' && (is(at(text, i), blank) || strings.Contains(text[i:end], string(separator)+" "))
	if separator == 0 || end == len(text) || isCode {
		return
	}
	var roles []role
	hasSecret := false
	for _, cell := range cellsOf(text, i, end, separator) {
		n := l.nameOf(cell.text)
		if n.isCount {
			n.role = roleNone
		}
		roles = append(roles, n.role)
		hasSecret = hasSecret || n.role >= roleSecret
	}
	if hasSecret {
		l.rows(end, separator, roles)
	}
}

// rows masks the cells of the lines after i, for as long as they have a cell for each role.
func (l *layer) rows(i int, separator byte, roles []role) {
	text := l.text
	for i < len(text) {
		start := skip(text, i, lineBreak)
		i = lineEnd(text, start)
		if !hasSubstance(text[start:i]) { // The rule under the head.
			continue
		}
		cells := cellsOf(text, start, i, separator)
		if len(cells) != len(roles) {
			return
		}
		l.tableEnd = i
		for column, cell := range cells {
			isProse := strings.Contains(cell.text, "`") || (separator == '|' && strings.Count(cell.text, " ") > 3)
			if roles[column] != roleNone && !isProse {
				l.argumentValue(cell, roles[column])
			}
		}
	}
}

func cellsOf(text string, start, end int, separator byte) []argument {
	var cells []argument
	for i := start; i <= end; i++ {
		for i < end && text[i] == ' ' {
			i++
		}
		from := i
		for isQuoted := false; i < end && (isQuoted || text[i] != separator); i++ {
			isQuoted = isQuoted != (text[i] == '"' && text[from] == '"')
		}
		cell := argument{text: strings.TrimRight(text[from:i], " "), start: from}
		if last := len(cell.text) - 1; last > 0 && isOneOf(cell.text[0], "\"`") && cell.text[last] == cell.text[0] {
			cell = argument{text: cell.text[1:last], start: from + 1}
		}
		cells = append(cells, cell)
	}
	return cells
}

// pgpass masks the password in host:port:database:user:password, whose port ends at i.
func (l *layer) pgpass(i int) {
	const reach = 200
	near := l.text[:min(len(l.text), i+reach)]
	for range 2 {
		end := skip(near, i+1, wordChar)
		if at(near, end) == '*' {
			end++
		}
		if at(near, i) != ':' || (!hasAny(near[i+1:end], letter) && near[i+1:end] != "*") {
			return
		}
		i = end
	}
	if end := until(near, i, ""); at(near, i) == ':' && lineEnd(near, i) == end {
		l.value(i+1, end, rolePassword)
	}
}
