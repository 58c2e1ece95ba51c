title: Change the number of seats
when: They want more or fewer seats, and ask for no money back.
arguments:
  seats: {type: integer, minimum: 1, maximum: 200, description: How many they will have in all.}
offer: >
  We can change your subscription from {seats_now} to {seats} seats. For the rest of this period that comes to {cost},
  which goes on your next invoice. We expect that invoice to be {next_invoice}.
run: stripe:change_seats
done: You now have {seats} seats.
