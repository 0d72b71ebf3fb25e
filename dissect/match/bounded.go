package match

// appendUpTo appends to a list that keeps only its latest items, so that no input makes it grow without end.
func appendUpTo[T any](list []T, item T, most int) []T {
	return append(list[max(len(list)+1-most, 0):], item)
}
