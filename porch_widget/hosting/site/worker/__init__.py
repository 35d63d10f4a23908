"""The Python that runs only in Pyodide. js/site/worker.ts starts it."""
