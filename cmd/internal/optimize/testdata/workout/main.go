// Command workout takes each kind of path through a function: jumps both ways, and resuming after
// the stack has grown, after another goroutine has run, after a collection and after a panic.
package main

import "runtime"

func main() {
	println("collatz", collatz(27))
	println("kinds", kinds("a1 b22\tC333\n-é"))
	println("deep", deep(3000))
	println("goroutines", goroutines())
	println("collected", collected())
	println("recovered", recovered([]int{4, 0, 2}), recovered(nil), recovered([]int{5}))
}

func collatz(n int) (steps int) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
			continue
		}
		n = 3*n + 1
	}
	return steps
}

func kinds(text string) (sum int) {
letters:
	for at, letter := range text {
		switch {
		case letter >= '0' && letter <= '9':
			sum += at
		case letter == ' ', letter == '\t':
			continue letters
		case letter > 127:
			break letters
		default:
			sum *= 2
		}
		sum++
	}
	return sum
}

// deep has a frame whose offsets take more than one byte, with values of each width.
func deep(depth int) int {
	var frame struct {
		words [40]int
		small int8
		ratio float32
	}
	frame.words[depth%40] = depth
	frame.small = int8(depth)
	frame.ratio = float32(depth) / 3
	if depth == 0 {
		return 0
	}
	return deep(depth-1) + frame.words[39] + int(frame.small) + int(frame.ratio)
}

func goroutines() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for n := range 100 {
			numbers <- collatz(n + 1)
		}
	}()
	for n := range numbers {
		sum += n
	}
	return sum
}

func collected() (sum int) {
	kept := map[int][]int{}
	for n := range 2000 {
		kept[n%7] = append(make([]int, n), n)
		if n%500 == 0 {
			runtime.GC()
		}
	}
	for _, list := range kept {
		sum += list[len(list)-1]
	}
	return sum
}

func recovered(divisors []int) (sum int) {
	defer func() {
		if recover() != nil {
			sum = -sum - 1
		}
	}()
	for _, divisor := range divisors {
		sum += 100 / divisor
	}
	return sum + divisors[0]
}
