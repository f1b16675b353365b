/** Tells its listeners that something has happened. */
export class Signal<Value = void> {
  private readonly listeners: ((value: Value) => void)[] = [];

  listen(listener: (value: Value) => void): void {
    this.listeners.push(listener);
  }

  emit(value: Value): void {
    this.listeners.forEach((listener) => listener(value));
  }
}
