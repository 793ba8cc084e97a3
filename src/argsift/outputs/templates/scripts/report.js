// The report carries its map inside it.
absorb(JSON.parse(byId("data").textContent));
start();
