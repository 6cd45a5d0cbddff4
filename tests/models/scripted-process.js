// Stands in for the models' process: its input says what to do.
process.on('message', ({ input: [order] }) => {
  if (order === 'crash') process.exit(1);
  if (order !== 'hang') process.send({ output: process.pid });
});
