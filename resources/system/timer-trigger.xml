<TimeTrigger>
  <Repetition><Interval>PT${minutes}M</Interval></Repetition>
  <StartBoundary>2025-01-01T00:00:00</StartBoundary>
</TimeTrigger>
