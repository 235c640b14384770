library: Allocation

remedies:
  unbounded-allocation: Compare the size with a limit first, or take `Math.Min(size, limit)`.

sinks:
  # The lowering makes `new byte[size]` a call of the first.
  - { weakness: unbounded-allocation, call: ["%array", Bitmap], operand: 0|1, shallow: true }

models:
  - { call: "Math.{Min,Clamp}", sanitizes: [unbounded-allocation] }

examples:
  ImagesController.cs: |
    public class ImagesController : Controller {
      public void Blank(int size) {
        var all = new byte[size]; // ! unbounded-allocation
        var some = new byte[Math.Min(size, 1000)]; // ok
      }
    }
