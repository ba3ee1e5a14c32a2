package reviewer

// WithoutLink writes the comment with a sentence in the place of its link.
func (c Comment) WithoutLink(why string) string {
	body := c.body(shownEntries, foldedEntries)
	if len(body) > maxComment/2 {
		body = c.body(1, 0)
	}
	return body + why + "\n"
}
